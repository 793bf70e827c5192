// One field multiplication on the GPU: a hundred limb products, on one lane or on ten.
#include <fmt/core.h>

#include "plugins/x25519/inputs.h"
#include "plugins/x25519/lesson/chapters.h"
#include "plugins/x25519/lesson/host_kernels.h"

namespace mulbench::x25519 {
namespace {

using lesson::Colour;
using lesson::Shade;

constexpr int kTen = 10;
constexpr int kSumCell = kTen * kTen;
constexpr int kLimbCell = kSumCell + kTen;

// Row t holds the products that land in limb t, and column i those of limb i of a.
lesson::View product_table(bool ten_lanes) {
  lesson::View view = lesson::grid("Each box is a limb of a times a limb of b", {0, 0, 12, 9}, kTen, kTen);
  for (int row = 0; row < kTen; ++row) {
    view.row_labels.push_back(fmt::format("{} {}", ten_lanes ? "Lane" : "Limb", row));
    view.column_labels.push_back(fmt::format("a{}", row));
    view.cells.push_back({.area = {kTen, row, 6, 1}});
  }
  for (int row = 0; row < kTen; ++row) {
    view.cells.push_back({.area = {kTen + 6, row, 3, 1}});
  }
  view.column_labels.insert(view.column_labels.end(), {"", "", "", "Sum", "", "", "", "Carried"});
  return view;
}

const char* role_of(int i, int j) {
  const bool doubled = i % 2 == 1 && j % 2 == 1;
  if (i + j >= kTen) {
    return doubled ? "38" : "19";
  }
  return doubled ? "2" : "1";
}

std::string serial_caption(int i, int j) {
  const auto first_bit = [](int limb) { return (51 * limb + 1) / 2; };
  const int weight = first_bit(i) + first_bit(j);
  const int limb = (i + j) % kTen;
  const std::string place =
      fmt::format("a{} starts at bit {} and b{} at bit {}, so their product belongs at bit {}", i,
                  first_bit(i), j, first_bit(j), weight);
  const std::string wrap =
      i + j >= kTen ? fmt::format(". As 2^255 is 19 modulo p, that is bit {} times 19", weight - 255) : "";
  return fmt::format("{}{}. Limb {} starts at bit {}{}.", place, wrap, limb, first_bit(limb),
                     i % 2 == 1 && j % 2 == 1 ? ", one lower, so it gets twice the product" : "");
}

}  // namespace

lesson::Trace trace_field_product(const lesson::Request& request) {
  const Input input = input_of(request, Operation::FieldMultiply);
  const bool ten_lanes = request.variant == "ten-lane";
  const WatchedFieldProduct product =
      ten_lanes ? watch_ten_lane_product(input) : watch_one_lane_product(input);

  lesson::Recorder lesson({{"1", "Once", Colour::Sky},
                           {"2", "Times 2", Colour::Blue, Shade::Solid},
                           {"19", "Times 19", Colour::Amber},
                           {"38", "Times 38", Colour::Orange, Shade::Solid},
                           {"sum", "", Colour::Grey},
                           {"result", "Result", Colour::Green}});
  const int table = lesson.add_view(product_table(ten_lanes));
  lesson::View list = lesson::labelled(lesson::ViewKind::Registers, "Modulo p = 2^255 − 19", {0, 9, 12, 3},
                                       {"a", "b", "a × b"});
  list.columns = 1;
  const int numbers = lesson.add_view(list);
  const int products = lesson.add_counter({"Limb products"});
  const int turns = lesson.add_counter({"Products in turn"});
  const int barriers = lesson.add_counter({"Barriers"});
  std::array<uint64_t, kTen> sums{};
  const auto add_term = [&](int i, int j, uint64_t term) {
    const int row = (i + j) % kTen;
    sums[row] += term;
    lesson.set({table, row * kTen + i}, fmt::format("b{}", j), role_of(i, j));
    lesson.set({table, kSumCell + row}, fmt::format("{:016x}", sums[row]), "sum");
    lesson.focus({table, row * kTen + i});
    lesson.count(products);
  };

  lesson.set_text({numbers, 0}, request.number(to_integer_hex(input.first)));
  lesson.set_text({numbers, 1}, request.number(to_integer_hex(input.second)));
  lesson.key_step(
      "Ten limbs",
      ten_lanes ? "Ten GPU threads, or lanes, hold one limb each. They put a and b in shared memory, and "
                  "meet at a barrier."
                : "Each number is cut into ten limbs of 26 or 25 bits, so that a 64-bit sum has room for "
                  "ten limb products and never carries.");
  lesson.count(barriers, ten_lanes ? 1 : 0);
  for (int turn = 0; turn < std::ssize(product.terms[0]); ++turn) {
    lesson.count(turns);
    if (ten_lanes) {
      for (int lane = 0; lane < kTen; ++lane) {
        add_term(turn, (lane + kTen - turn) % kTen, product.terms[lane][turn]);
      }
      lesson.key_step(
          turn == 1 ? "Ten at once" : (turn == kTen - 1 ? "Ten lanes are done" : ""),
          fmt::format("All ten lanes multiply a{} at once, each by the limb of b that lands in its own "
                      "sum. No lane writes to another's.",
                      turn));
    } else {
      const int i = turn / kTen;
      const int j = turn % kTen;
      // This kernel keeps the products that wrap apart, and multiplies their sums by 19 at the end.
      add_term(i, j, product.terms[0][turn] * (i + j >= kTen ? 19 : 1));
      lesson.key_step(
          turn == 2 * kTen - 1 ? "Wrapping round" : (turn == kSumCell - 1 ? "One lane is done" : ""),
          serial_caption(i, j));
    }
  }
  for (int limb = 0; limb < kTen; ++limb) {
    lesson.set({table, kLimbCell + limb}, fmt::format("{:07x}", product.limbs[limb]), "result");
  }
  lesson.set_count(barriers, product.barriers);
  lesson.set({numbers, 2}, request.number(to_integer_hex(product.result)), "result");
  lesson.key_step(
      "Carrying",
      ten_lanes ? "A carry needs the one before it, so lane 0 does them all while nine lanes wait between "
                  "two barriers. Only the products were shared."
                : "Each sum keeps its low 26 or 25 bits and hands the rest to the next. What leaves the top "
                  "comes back to limb 0, times 19.");
  return finish_checked(lesson, gpu_point(request.variant, Operation::FieldMultiply), input, product.result);
}

}  // namespace mulbench::x25519
