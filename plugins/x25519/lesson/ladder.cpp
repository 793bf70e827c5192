// The ladder, with a step for each bit of the key.
#include <fmt/core.h>

#include "plugins/x25519/inputs.h"
#include "plugins/x25519/lesson/chapters.h"
#include "plugins/x25519/lesson/watched_cpu.h"

namespace mulbench::x25519 {
namespace {

using lesson::Colour;
using lesson::Shade;

constexpr int kBitsInFull = 12;  // after these, a multiple shows only its last digits

// The key's bits so far, as a number m.
class Prefix {
 public:
  void append(bool bit) {
    low_ = (2 * low_ + (bit ? 1 : 0)) % kModulus;
    ++bits_;
  }
  [[nodiscard]] bool is_short() const { return bits_ <= kBitsInFull; }
  // (m + more) P
  [[nodiscard]] std::string point(int more) const {
    return is_short() ? fmt::format("{}P", low_ + more) : fmt::format("…{:03}P", (low_ + more) % 1000);
  }

 private:
  static constexpr int kModulus = 10'000;
  int low_ = 0;
  int bits_ = 0;
};

std::string caption_of(int index, bool bit, const WatchedBit& work, const Prefix& before,
                       const Prefix& after) {
  if (!work.doubled) {
    return "Bit 255 is zero in every key, so this ladder skips it.";
  }
  if (!work.added) {
    return index == 254 ? "Bit 254 is one in every key, so this ladder starts at P and only doubles it."
                        : fmt::format(
                              "Bit {} is zero in every key. The upper point is no longer needed, so a "
                              "doubling is enough.",
                              index);
  }
  if (!after.is_short()) {
    return fmt::format(
        "Bit {} is {}: the {} point is doubled, and the two are added. The work is the same for "
        "either bit, and the points stay one P apart.",
        index, bit ? "one" : "zero", bit ? "upper" : "lower");
  }
  return fmt::format(
      "Bit {} is {}, so the {} point is doubled: {} becomes {}. The sum {} + {} = {} replaces the other.",
      index, bit ? "one" : "zero", bit ? "upper" : "lower", before.point(bit ? 1 : 0),
      after.point(bit ? 1 : 0), before.point(0), before.point(1), after.point(bit ? 0 : 1));
}

std::string title_of(int index) {
  static const std::map<int, std::string> kTitles{{254, "The first one"},
                                                  {253, "Double one, add both"},
                                                  {248, "Eight bits"},
                                                  {128, "Halfway"},
                                                  {0, "The last bit"}};
  return kTitles.contains(index) ? kTitles.at(index) : "";
}

}  // namespace

lesson::Trace trace_ladder(const lesson::Request& request) {
  const Input input = input_of(request, Operation::ScalarMultiply);
  const Point point = host_point(request.variant, request.point);
  const WatchedScan scan = watch_scan(point, input);
  const Words key = clamped_scalar(input.first);
  const bool tuned = request.variant == "tuned";

  lesson::Recorder lesson({{"double", "Doubled", Colour::Sky},
                           {"sum", "Sum of both", Colour::Amber},
                           {"read", "", Colour::Grey},
                           {"given", "", Colour::Grey, Shade::Outline},
                           {"result", "Result", Colour::Green}});
  const int bits = lesson.add_view(key_grid("The key k, from its top bit", {0, 0, 12, 5}));
  const int rungs = lesson.add_view({.kind = lesson::ViewKind::Lanes,
                                     .title = "The two points, as multiples of P",
                                     .area = {0, 5, 12, 4},
                                     .row_labels = {"Bit", "Upper", "Lower"},
                                     .columns = 9});
  lesson::View list = lesson::labelled(lesson::ViewKind::Registers, "The lower point's u, held as a fraction",
                                       {0, 9, 12, 3}, {"X", "Z", "X / Z"});
  list.columns = 1;
  const int lower = lesson.add_view(list);
  // `run` counts the thesis's strategies only.
  const int multiplies = lesson.add_counter({"Field multiplies", tuned ? "" : "field_multiplies"});
  const int squares = lesson.add_counter({"Field squares", tuned ? "" : "field_squares"});
  const auto count = [&](const OperationCounts& counts) {
    lesson.set_count(multiplies, counts.multiplies);
    lesson.set_count(squares, counts.squares);
  };

  for (int cell = 0; cell < 256; ++cell) {
    lesson.set_text({bits, cell}, std::to_string(bit_of(key, 255 - cell)));
  }
  lesson.append(rungs, {.look = {"1P", "given"}, .area = {0, 1}});
  lesson.append(rungs, {.look = {"0P", "given"}, .area = {0, 2}});
  lesson.key_step(
      "Two points",
      tuned ? "The same ladder with no branch on the key: a mask picks the point to double. It also "
              "saves work on the five bits that all keys share."
            : "To reach k·P, the ladder keeps two points that are one P apart. The lower one is P times "
              "the bits of k that have been read so far.");
  Prefix prefix;
  for (int cell = 0; cell < 256; ++cell) {
    const int index = 255 - cell;
    const bool bit = bit_of(key, index) == 1;
    const WatchedBit& work = scan.bits.at(cell);
    const Prefix before = prefix;
    prefix.append(bit);
    const std::string twice = work.doubled ? "double" : "given";
    const std::string sum = work.added ? "sum" : "given";
    lesson.set_role({bits, cell}, "read");
    lesson.focus({bits, cell});
    lesson.append(rungs, {.look = {bit ? "1" : "0", "read"}, .area = {cell + 1, 0}});
    if (work.added || index >= 254) {
      lesson.append(rungs, {.look = {prefix.point(1), bit ? twice : sum}, .area = {cell + 1, 1}});
    }
    lesson.append(rungs, {.look = {prefix.point(0), bit ? sum : twice}, .area = {cell + 1, 2}});
    if (work.doubled) {
      const WatchedPoint& held = bit ? work.sum : work.twice;
      lesson.set({lower, 0}, to_integer_hex(held.x), bit ? sum : twice);
      lesson.set({lower, 1}, to_integer_hex(held.z), bit ? sum : twice);
    }
    count(work.counts);
    lesson.key_step(title_of(index), caption_of(index, bit, work, before, prefix));
  }
  count(scan.counts);
  lesson.set({lower, 2}, to_integer_hex(scan.result), "result");
  lesson.focus({lower, 2});
  const int64_t spent = scan.counts.squares - scan.bits.back().counts.squares;
  lesson.key_step("One division",
                  fmt::format("The lower point is k·P. Fractions put off all dividing until now. {}",
                              spent > 0 ? fmt::format("1/Z is Z^(p − 2), which takes {} more squares.", spent)
                              : tuned   ? "1/Z comes from a constant-time form of Euclid's algorithm."
                                        : "1/Z comes from Euclid's algorithm."));
  return finish_checked(lesson, point, input, scan.result);
}

}  // namespace mulbench::x25519
