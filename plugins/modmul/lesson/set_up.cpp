// A Barrett core finds mu for a new modulus: `choe-shin` by Nikhilam division, and `tuned` by Newton's
// method.
#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "engine/hex.h"
#include "engine/lesson/recorder.h"
#include "plugins/modmul/lesson/lesson.h"
#include "plugins/modmul/lesson/probe.h"
#include "plugins/modmul/oracle.h"

namespace mulbench::modmul {
namespace {

using lesson::Colour;
using lesson::Shade;

constexpr int kDigitsInARow = 33;
constexpr const char* kMu = "u_datapath.mu_q";
// Of Nikhilam division.
constexpr const char* kBase = "u_datapath.base_q";
constexpr const char* kRemainder = "u_datapath.c_q";

// P-256 ends with the ninth, and so does Newton's method.
constexpr std::array kKeyIterations{1, 2, 9, 80};

// A number in the grid of digits.
struct Row {
  int first_cell = 0;
  size_t digits = 0;
};

class SetUpBoard {
 public:
  SetUpBoard(const Integer& modulus, const std::vector<Cycle>& cycles, bool divides)
      : modulus_(modulus), mu_(cycles.back().after.at(kMu)), divides_(divides) {
    lesson::View digits{lesson::ViewKind::Grid, "", {0, 0, 12, 6}};
    modulus_row_ = add_row(digits, "M", modulus.hex().size());
    if (divides) {
      base_row_ = add_row(digits, "B", modulus.hex().size());
    }
    mu_row_ = add_row(digits, "mu", mu_.size());
    digits_ = board_.add_view(digits);
    lesson::View bars = labelled(lesson::ViewKind::Bars, "", {0, 6, 12, 2}, {"Bits of mu found"});
    if (divides) {
      bars.cells.push_back({"Bits left to divide"});
    }
    bars_ = board_.add_view(bars);
    lesson::View wave =
        labelled(lesson::ViewKind::Waveform, "", {0, 8, 12, 4}, {"state", "Multiplier", "Adder"});
    wave.columns = 8;
    wave.column_labels = {"load"};
    for (size_t cycle = 1; cycle + 1 < cycles.size(); ++cycle) {
      wave.column_labels.push_back(std::to_string(cycle));
    }
    wave.column_labels.emplace_back("done");
    wave_ = board_.add_view(wave);
  }

  void load(const Cycle& cycle) {
    const int bits = modulus_.bit_length();
    int ones = 0;
    while (ones < bits && (modulus_ & Integer::power_of_two(bits - 1 - ones)) != Integer{}) {
      ++ones;
    }
    const int whole_digits = (ones + (4 - bits % 4) % 4) / 4;
    show_digits(modulus_row_, modulus_.hex(), whole_digits, "gain", "number");
    show_wave(cycle);
    board_.key_step("The modulus",
                    fmt::format("M has {} bits, and starts with {} {}. The core needs mu, a large "
                                "power of two divided by M, and has no divider.",
                                bits, ones, ones == 1 ? "set bit" : "set bits"));
  }

  void work(const Cycle& cycle) {
    board_.count(cycles_);
    board_.count(iterations_, cycle.outputs.activity.iterating ? 1 : 0);
    show_wave(cycle);
    show_mu(cycle.after.at(kMu));
    const int64_t done = board_.total(iterations_);
    const bool is_key = cycle.outputs.activity.iterating && std::ranges::count(kKeyIterations, done) != 0;
    board_.key_step(board_.total(cycles_) == 1 ? "The first cycle"
                    : is_key                   ? fmt::format("Iteration {}", done)
                                               : "",
                    divides_ ? divide(cycle) : refine(cycle));
  }

  lesson::Trace finish(const Cycle& cycle, const Point& point, const Operands& operands,
                       const Integer& result) {
    show_wave(cycle);
    board_.key_step(
        "mu is ready",
        fmt::format("{} iterations in {} cycles. {}", board_.total(iterations_), board_.total(cycles_),
                    divides_
                        ? "The time tells something about M, so M must be public. Products will not differ."
                        : "Newton's method takes this long for every modulus."));
    return board_.finish(point, {{"a", operands.a.hex()}, {"b", operands.b.hex()}},
                         {{"result", result.hex()}});
  }

 private:
  static Row add_row(lesson::View& view, const char* label, size_t digits) {
    const Row row{static_cast<int>(view.cells.size()), digits};
    const auto top = static_cast<int>(view.row_labels.size());
    // A number that just passes a whole count of rows of 32 takes rows of 33.
    const int width = digits % (kDigitsInARow - 1) == 0 ? kDigitsInARow - 1 : kDigitsInARow;
    for (int digit = 0; digit < static_cast<int>(digits); ++digit) {
      view.cells.push_back({.area = {digit % width, top + digit / width}});
      if (digit % width == 0) {
        view.row_labels.emplace_back(digit == 0 ? label : "");
      }
    }
    return row;
  }

  static std::string padded(const std::string& hex, size_t digits) {
    return fmt::format("{:0>{}}", hex, digits);
  }

  void show_digits(const Row& row, const std::string& hex, size_t leading, const char* leading_role,
                   const char* role) {
    const std::string text = padded(hex, row.digits);
    for (size_t digit = 0; digit < row.digits; ++digit) {
      board_.set({digits_, row.first_cell + static_cast<int>(digit)}, text.substr(digit, 1),
                 digit < leading ? leading_role : role);
    }
  }

  // A digit is found once it, and all before it, are as they will be at the end.
  void show_mu(const std::string& mu) {
    const std::string text = padded(mu, mu_.size());
    const auto found = static_cast<size_t>(std::ranges::mismatch(text, mu_).in2 - mu_.begin());
    show_digits(mu_row_, mu, found, "found", "guess");
    found_bits_ = std::max<int64_t>(0, hex_bit_length(mu_) - 4 * static_cast<int64_t>(mu_.size() - found));
    board_.set({bars_, 0}, std::to_string(found_bits_), "found");
  }

  void show_wave(const Cycle& cycle) {
    board_.set({wave_, 0}, cycle.state, "state");
    board_.set({wave_, 1}, cycle.outputs.activity.multiplier ? "1" : "0", "multiplier");
    board_.set({wave_, 2}, cycle.outputs.activity.adder ? "1" : "0", "left");
  }

  std::string divide(const Cycle& cycle) {
    const int bits = modulus_.bit_length();
    const int64_t left = std::max<int64_t>(0, hex_bit_length(cycle.after.at(kRemainder)) - bits);
    const int64_t before = std::exchange(bits_left_, left);
    board_.set({bars_, 1}, std::to_string(left), "left");
    if (cycle.state == "Base") {
      const std::string& base = cycle.after.at(kBase);
      show_digits(base_row_, base, base_row_.digits - base.size(), "gain", "number");
      return fmt::format(
          "Dividing by 2^{0} is easy, and wrong only by B = 2^{0} − M. B has {1} bits, {2} fewer than "
          "M. The shorter B is, the smaller each error.",
          bits, hex_bit_length(base), bits - hex_bit_length(base));
    }
    if (cycle.state == "Gather") {
      return fmt::format(
          "The top of the remainder, h, is added to mu as a guess. Its error h × B is still to be divided: "
          "{1} bits, where there were {0}.",
          before, left);
    }
    if (cycle.state == "Round") {
      return "If the remainder is M or more, mu gains 1.";
    }
    return left == 0
               ? fmt::format("Nothing is left above bit {}, so the loop ends.", bits)
               : fmt::format(
                     "The {} bits of the remainder above bit {} are h, a guess at the quotient. The error "
                     "of that guess is h × B.",
                     left, bits);
  }

  [[nodiscard]] std::string refine(const Cycle& cycle) const {
    if (board_.total(cycles_) == 1) {
      return "This core does not divide. It starts from a guess with one right bit, and improves it by "
             "Newton's method.";
    }
    if (cycle.outputs.activity.iterating && found_bits_ < hex_bit_length(mu_)) {
      return fmt::format(
          "{} bits of mu are found. An iteration squares the error, so the right bits about double, "
          "whatever M looks like.",
          found_bits_);
    }
    if (found_bits_ == hex_bit_length(mu_)) {
      return "mu is complete. The fixed schedule runs on, and its last round finds K, the constant for the "
             "fold.";
    }
    return "The remainder times mu gives a correction. It is added to mu, and its multiple of M leaves the "
           "remainder.";
  }

  Integer modulus_;
  std::string mu_;  // at the end
  bool divides_;
  int64_t found_bits_ = 0;
  int64_t bits_left_ = 0;
  lesson::Recorder board_{{{"gain", "Leading ones of M, zeros of B", Colour::Amber, Shade::Solid},
                           {"number", "Other digits, in hex", Colour::Grey},
                           {"guess", "Still to change", Colour::Sky},
                           {"found", "Found", Colour::Green, Shade::Solid},
                           {"state", "", Colour::Sky},
                           {"multiplier", "", Colour::Blue},
                           {"left", "", Colour::Orange}}};
  int cycles_ = board_.add_counter({"Cycles", "setup_cycles"});
  int iterations_ = board_.add_counter({"Iterations", "setup_iterations"});
  Row modulus_row_;
  Row base_row_;
  Row mu_row_;
  int digits_ = 0;
  int bars_ = 0;
  int wave_ = 0;
};

}  // namespace

lesson::Trace trace_set_up(const Point& point, const Integer& modulus) {
  Probe probe(point);
  const bool divides = probe.strategy().name == "choe-shin";
  const std::vector<Cycle> cycles =
      probe.watch(divides ? std::vector<std::string>{kMu, kBase, kRemainder} : std::vector<std::string>{kMu},
                  [&] { probe.driver().load_modulus(modulus); });
  // The largest quotients are the first to go wrong with a wrong mu.
  const Operands operands{modulus.minus(1), modulus.minus(2)};
  const Integer result = probe.driver().multiply(operands).result;
  check_product(operands, modulus, result);

  SetUpBoard board(modulus, cycles, divides);
  board.load(cycles.front());
  for (const Cycle& cycle : std::span(cycles).subspan(1, cycles.size() - 2)) {
    board.work(cycle);
  }
  return board.finish(cycles.back(), point, operands, result);
}

}  // namespace mulbench::modmul
