// The exponent's bits, with a step for each modular product.
#include <bit>
#include <utility>

#include <fmt/core.h>

#include "engine/hex.h"
#include "plugins/modexp/lesson/chapters.h"

namespace mulbench::modexp {
namespace {

using lesson::Colour;
using lesson::Shade;

int width_of(uint64_t exponent) {
  return static_cast<int>(std::bit_width(exponent));
}

std::string power_name(uint64_t exponent) {
  return exponent < 2 ? (exponent == 0 ? "1" : "A") : fmt::format("A^{}", exponent);
}

// What both scans show.
class BitsBoard {
 public:
  BitsBoard(uint64_t exponent, const std::vector<std::string>& integers, bool in_form)
      : lesson({{"square", "Squaring", Colour::Sky},
                {"multiply", "Multiplication", Colour::Amber},
                {"held", "", Colour::Grey, Shade::Outline}}),
        bits(lesson.add_view(exponent_view(exponent, {0, 0, 12, 2}))),
        squarings_(lesson.add_counter({"Squarings"})),
        multiplications_(lesson.add_counter({"Multiplications"})) {
    lesson::View held{lesson::ViewKind::Grid,
                      in_form ? "Powers of A in hex, in Montgomery's form until the end"
                              : "Powers of A in hex, as remainders",
                      {0, 2, 12, 4}};
    held.row_labels = integers;
    for (int row = 0; row < std::ssize(integers); ++row) {
      held.cells.push_back({.area = {0, row, 2, 1}});
      held.cells.push_back({.area = {2, row, 3, 1}});
    }
    integers_ = lesson.add_view(held);
    lanes_ = lesson.add_view({.kind = lesson::ViewKind::Lanes,
                              .title = "Modular products, in order",
                              .area = {0, 6, 12, 3},
                              .row_labels = {"Square", "Multiply"},
                              .columns = 2 * width_of(exponent) + 1});
  }

  void hold(int row, uint64_t exponent, const Bytes& value, const std::string& role) {
    lesson.set({integers_, 2 * row}, power_name(exponent), role);
    lesson.set({integers_, 2 * row + 1}, hex_of_integer(value), role);
    if (role != "held") {
      lesson.focus({integers_, 2 * row});
    }
  }

  // The two products of a pair share their place in time.
  void add_product(bool is_square, bool advances = true) {
    lesson.append(lanes_,
                  {.look = {"", is_square ? "square" : "multiply"}, .area = {time_, is_square ? 0 : 1}});
    lesson.count(is_square ? squarings_ : multiplications_);
    time_ += advances ? 1 : 0;
  }

  void end(uint64_t exponent, const std::string& answer) {
    lesson.key_step("The power",
                    fmt::format("A^{} mod N is {}. Squarings: {}. Multiplications: {}. One factor at a time "
                                "would have taken {}.",
                                exponent, answer, lesson.total(squarings_), lesson.total(multiplications_),
                                exponent - 1));
  }

  lesson::Recorder lesson;
  const int bits;

 private:
  int squarings_;
  int multiplications_;
  int integers_ = 0;
  int lanes_ = 0;
  int time_ = 0;
};

std::string product_caption(const WatchedProduct& product, bool is_one, uint64_t c_exponent) {
  const uint64_t weight = uint64_t{1} << product.bit;
  switch (product.purpose) {
    case Purpose::Multiply:
      return fmt::format("Bit {} is one, so its share, S = {}, is multiplied into the result: C = {}.",
                         product.bit, power_name(weight), power_name(c_exponent));
    case Purpose::Pair:
      return fmt::format(
          "Bit {} is one. C × S and S × S both multiply by S, so this method makes them together.",
          product.bit);
    case Purpose::Square:
      return is_one ? fmt::format("S is squared, which doubles its exponent to {}, ready for the next bit.",
                                  2 * weight)
                    : fmt::format("Bit {} is zero, so C stays as it is. S is squared all the same, to {}.",
                                  product.bit, power_name(2 * weight));
    case Purpose::Leave:
      break;
  }
  return "One more product, by 1, takes C out of Montgomery's form.";
}

}  // namespace

std::string last_remainder_caption(const WatchedRun& run) {
  return fmt::format(
      "This method worked modulo M, a multiple of N, and left C = 0x{}. Its remainder by N is 0x{}.",
      hex_of_integer(run.products.back().after.c), hex_of_integer(run.answer));
}

uint64_t exponent_of(const Operands& operands) {
  uint64_t exponent = 0;
  for (size_t byte = operands.exponent.size(); byte-- > 0;) {
    exponent = exponent << 8U | operands.exponent[byte];
  }
  return exponent;
}

lesson::View exponent_view(uint64_t exponent, lesson::Area area) {
  const int bits = width_of(exponent);
  lesson::View view = lesson::grid(fmt::format("The exponent, {}", exponent), area, 1, bits);
  for (int cell = 0; cell < bits; ++cell) {
    view.cells[cell].look.text = std::to_string(exponent >> (bits - 1 - cell) & 1U);
  }
  return view;
}

lesson::Recorder record_bits(const WatchedRun& run, const std::string& answer) {
  const uint64_t exponent = exponent_of(run.operands);
  BitsBoard board(exponent, {"S", "C"}, run.method.form == Form::Odd);
  lesson::Recorder& lesson = board.lesson;
  const int digit_products = lesson.add_counter({"Digit products", "multiplications"});
  lesson::View scratch = lesson::grid("Scratch memory, a box for each byte", {0, 9, 12, 3}, 0, 0);
  for (const Reservation& integer : run.scratch) {
    for (size_t digit = 0; digit < integer.after_setup.size(); ++digit) {
      scratch.cells.push_back(
          {.look = {{integer.name}, "held"}, .area = {static_cast<int>(scratch.cells.size()), 0}});
    }
  }
  lesson.add_view(scratch);

  uint64_t s_exponent = 1;
  uint64_t c_exponent = 0;
  board.hold(0, s_exponent, run.products.front().before.s, "held");
  board.hold(1, c_exponent, run.products.front().before.c, "held");
  lesson.key_step(
      "The exponent",
      "This method reads the exponent from the right. S runs through A, A^2, A^4 and so on, and C "
      "collects the powers whose bit is one.");
  for (const WatchedProduct& product : run.products) {
    const bool is_one = (exponent >> product.bit & 1U) != 0;
    const bool multiplies = product.purpose != Purpose::Square;
    const bool squares = product.purpose == Purpose::Square || product.purpose == Purpose::Pair;
    if (multiplies) {
      board.add_product(false, !squares);
      c_exponent += is_one ? s_exponent : 0;
    }
    if (squares) {
      board.add_product(true);
      s_exponent *= 2;
    }
    board.hold(1, c_exponent, product.after.c, multiplies ? "multiply" : "held");
    if (product.purpose != Purpose::Leave) {
      board.hold(0, s_exponent, product.after.s, squares ? "square" : "held");
      const lesson::Place bit{board.bits, width_of(exponent) - 1 - product.bit};
      lesson.set_role(bit, is_one ? "multiply" : "square");
      lesson.focus(bit);
    }
    for (const WatchedStep& step : product.steps) {
      lesson.count(digit_products, step.multiplications);
    }
    const bool first_one = multiplies && product.bit == std::countr_zero(exponent);
    const bool first_zero = !multiplies && product.bit == std::countr_one(exponent);
    lesson.key_step(first_one ? "A one bit" : (first_zero ? "A zero bit" : ""),
                    product_caption(product, is_one, c_exponent));
  }
  if (!run.operands.divisor.empty()) {
    board.hold(1, c_exponent, run.answer, "multiply");
    lesson.key_step("The last remainder", last_remainder_caption(run));
  }
  board.end(exponent, answer);
  return std::move(lesson);
}

lesson::Recorder record_windows(const WindowRun& run, const std::string& answer) {
  BitsBoard board(run.power.exponent, {"C"}, true);
  lesson::Recorder& lesson = board.lesson;
  const int table = lesson.add_view(
      lesson::grid("The table, a box for each whole integer", {0, 9, 12, 3}, 1, 1 << (run.width - 1)));
  // Marks the bits that end after `read` bits and spell `factor`.
  const auto mark_window = [&](int read, uint64_t factor) {
    for (int cell = read - width_of(factor); cell < read; ++cell) {
      lesson.set_role({board.bits, cell}, "multiply");
      lesson.focus({board.bits, cell});
    }
    lesson.focus({table, static_cast<int>(factor / 2)});
  };

  board.hold(0, 1, run.base.value, "held");
  lesson.set({table, 0}, "A", "held");
  lesson.key_step(
      "The exponent",
      run.width == 1
          ? "This scan reads the exponent from the left. It has so few ones that a table of powers "
            "would not pay."
          : fmt::format("This scan reads the exponent from the left, up to {} bits at a time. It "
                        "spends memory on a table, to save multiplications.",
                        run.width));
  for (const auto& [left, factor, result] : run.table) {
    board.add_product(factor == 0);
    if (factor == 0) {
      board.hold(0, 2, result.value, "square");
      lesson.step("The table comes first. A^2 is the step from one odd power to the next.");
    } else {
      const lesson::Place entry{table, static_cast<int>(result.exponent / 2)};
      lesson.set(entry, power_name(result.exponent), "held");
      lesson.focus(entry);
      lesson.step(fmt::format("{} joins the table. A window ends in a one, so only odd powers are needed.",
                              power_name(result.exponent)));
    }
  }
  const KnownPower& first = run.scan.empty() ? run.power : run.scan.front().left;
  board.hold(0, first.exponent, first.value, "held");
  mark_window(width_of(first.exponent), first.exponent);
  lesson.step(
      fmt::format("The first window is free: C starts as {}, from the table.", power_name(first.exponent)));

  bool had_window = false;
  for (const auto& [left, factor, result] : run.scan) {
    const int read = width_of(result.exponent);
    board.add_product(factor == 0);
    board.hold(0, result.exponent, result.value, factor == 0 ? "square" : "multiply");
    if (factor == 0) {
      lesson.set_role({board.bits, read - 1}, "square");
      lesson.focus({board.bits, read - 1});
      lesson.step(fmt::format("Squaring C appends a zero to its exponent, which is now {:b} in binary.",
                              result.exponent));
    } else {
      mark_window(read, factor);
      lesson.key_step(std::exchange(had_window, true) ? "" : "A window",
                      fmt::format("One multiplication, by {} from the table, puts in the whole window {:b}.",
                                  power_name(factor), factor));
    }
  }
  board.add_product(false);
  board.hold(0, run.power.exponent, run.answer, "multiply");
  lesson.step("One more product, by 1, takes C out of Montgomery's form.");
  board.end(run.power.exponent, answer);
  return std::move(lesson);
}

}  // namespace mulbench::modexp
