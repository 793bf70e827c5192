#include "plugins/modexp/lesson/captions.h"

#include <fmt/core.h>

namespace mulbench::modexp {
namespace {

const char* idea_of(MethodId method) {
  switch (method) {
    case MethodId::Classical:
      return "Long division, woven into the product: after each row, a quotient digit is guessed and that "
             "many "
             "N are taken off.";
    case MethodId::MoritaYang:
      return "Long division with a guess that is never too high, so that nothing has to be added back.";
    case MethodId::Montgomery:
      return "Montgomery's method never divides. It holds each number times R, a power of 256, which is why "
             "C "
             "does not look like 1.";
    case MethodId::MontgomeryCm:
      return "Montgomery's method with two more integers, Y and T, so that the two products of a one bit can "
             "share their reductions.";
    case MethodId::Dr:
      return "N starts with ff ff, so it is a power of 256 less a short number, N′. What overflows can be "
             "folded "
             "back in, times N′.";
    case MethodId::DrCm:
      return "N is a power of 256 less a short number, N′. With one more integer, Y, the two products of a "
             "one bit share the folds of T.";
    case MethodId::Barrett:
      break;
  }
  return "Barrett's method makes the whole product P, and gets its quotient Q from U, a reciprocal of N. "
         "That takes the most memory.";
}

// Montgomery's m.
uint8_t clearing_multiple(uint8_t low_digit, uint8_t low_of_modulus) {
  return static_cast<uint8_t>(-low_digit * inverse_of(low_of_modulus, NoHook{}));
}

bool starts_at_top(const PaperMethod& method) {
  return method.form == Form::Normalised && method.id != MethodId::Barrett;
}

}  // namespace

Multiplier multiplier_of(const WatchedRun& run, const WatchedProduct& product, char name, int row) {
  const int n = static_cast<int>(run.operands.digits);
  if (name == 'Q') {
    return {'P', n - 1 + row, product.steps[n - 1].value[n - 1 + row]};
  }
  int digit = starts_at_top(run.method) ? n - 1 - row : row;
  if (product.purpose == Purpose::Pair) {
    digit = run.method.form == Form::Odd && row < n - 2 ? n - 3 - row : row;
  }
  const bool by_c = product.purpose == Purpose::Multiply || (product.purpose == Purpose::Pair && name == 'X');
  return {by_c ? 'C' : 'S', digit, (by_c ? product.before.c : product.before.s)[digit]};
}

std::string opening_caption(const WatchedRun& run) {
  return fmt::format(
      "{} {}", idea_of(run.method.id),
      run.operands.divisor.empty() ? "Each box is a byte." : "Here it needs a multiple of N, called M.");
}

std::string start_caption(const WatchedProduct& product, bool bit_is_one) {
  switch (product.purpose) {
    case Purpose::Multiply:
      return fmt::format(
          "Bit {} is one, which takes two products, S × C and S × S. This method makes them one "
          "after the other.",
          product.bit);
    case Purpose::Pair:
      return fmt::format(
          "Bit {} is one, which takes two products. S is common to both, so X sums S × C while Y "
          "sums S × S.",
          product.bit);
    case Purpose::Square:
      return bit_is_one ? "C has its new value. Now S × S starts from nothing, and reuses none of that work."
                        : fmt::format("Bit {} is zero, which takes one product, S × S.", product.bit);
    case Purpose::Leave:
      break;
  }
  return "The bits are used up, but C still carries the factor R. A product with 1, held in S, removes it.";
}

std::string multiply_caption(const WatchedRun& run, const WatchedProduct& product, const WatchedStep& step,
                             const Multiplier& multiplier) {
  const std::string digit =
      fmt::format("digit {} of {} ({:02x})", multiplier.digit, multiplier.name, multiplier.value);
  if (step.name == 'Q') {
    return fmt::format(
        "Q gains the top of U times {}. Multiplying by a reciprocal stands in for dividing by N.", digit);
  }
  if (product.purpose == Purpose::Pair || run.method.form == Form::Diminished) {
    const bool by_s = run.method.form == Form::Odd && multiplier.digit + 2 >= std::ssize(product.before.s);
    if (by_s) {
      return fmt::format("{} gains S times {}. The top two digits need no T.", step.name, digit);
    }
    return step.name == 'X'
               ? fmt::format("X gains T times {}. X itself needs no reduction after this row.", digit)
               : fmt::format(
                     "Y gains the same T times {}. The work that made T is used a second time, for free.",
                     digit);
  }
  const char row = product.purpose == Purpose::Leave ? 'C' : 'S';
  if (run.method.id == MethodId::Barrett) {
    return fmt::format("P gains {} times {}. Nothing is reduced yet, so P grows to twice the length of N.",
                       row, digit);
  }
  return fmt::format(
      "X {}gains {} times {}: a row of {} digit products. The spare digits on the left take the overflow.",
      starts_at_top(run.method) ? "moves up a digit and " : "", row, digit, step.multiplications);
}

std::string reduce_caption(const WatchedRun& run, const WatchedProduct& product, const WatchedStep& step,
                           const Bytes& before) {
  const int cost = step.multiplications;
  if (step.name == 'T') {
    return fmt::format("T, a copy of S, moves {} a digit modulo N, for {} digit products.{}",
                       run.method.form == Form::Odd ? "down" : "up", cost,
                       product.purpose == Purpose::Pair ? " This one reduction serves both products." : "");
  }
  if (run.method.form == Form::Odd) {
    return fmt::format(
        "{} ended in {:02x}. Adding 0x{:02x} × N makes that 00, and the zero digit is dropped: {} digit "
        "products, and no division.",
        step.name, before[0], clearing_multiple(before[0], run.operands.modulus[0]), cost);
  }
  if (run.method.form == Form::Diminished) {
    return fmt::format(
        "The top of {} is cut off and added back at the bottom, times N′. That takes {} digit "
        "products, once for the whole sum.",
        step.name, cost);
  }
  if (run.method.id == MethodId::Barrett) {
    return fmt::format(
        "N times one digit of Q comes off P. The top of P must cancel, so only {} digit products "
        "are made.",
        cost);
  }
  return fmt::format("{} gives a quotient digit, and that multiple of N comes off X: {} digit products.",
                     step.divisions == 0   ? "Here the top of X alone"
                     : step.divisions == 1 ? "Dividing the top of X by the top of N"
                                           : "Dividing twice by a little more than the top of N",
                     cost);
}

std::string correct_caption(const WatchedRun& run, const WatchedStep& step, bool changed, bool is_last) {
  if (run.method.id == MethodId::Classical) {
    return "The guess was one too high and X went below zero, so N is added back. This is rare.";
  }
  if (run.method.id == MethodId::MoritaYang && !is_last) {
    return "X is so large that the next quotient could need two digits. Looking ahead, 255 N comes off now.";
  }

  return changed ? fmt::format("{} was not yet below N, so N is subtracted until it is.", step.name)
                 : fmt::format("{} is already below N, so no last subtraction is needed.", step.name);
}

}  // namespace mulbench::modexp
