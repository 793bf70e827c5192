// Square-and-multiply on numbers that fit a pocket calculator.
#include <bit>
#include <utility>

#include <fmt/core.h>

#include "engine/hex.h"
#include "plugins/modexp/lesson/chapters.h"
#include "plugins/modexp/oracle.h"

namespace mulbench::modexp {

lesson::Trace trace_by_hand(const lesson::Request& request) {
  const int64_t base = request.integer("base", 0, 1'000'000);
  const auto exponent = static_cast<uint64_t>(request.integer("exponent", 1, 1023));
  const int64_t modulus = request.integer("modulus", 2, 1'000'000);
  const auto bits = static_cast<int>(std::bit_width(exponent));

  lesson::Recorder lesson({{"square", "Squaring", lesson::Colour::Sky},
                           {"multiply", "Multiplication", lesson::Colour::Amber},
                           {"held", "Unchanged", lesson::Colour::Grey}});
  const int digits = lesson.add_view(exponent_view(exponent, {0, 0, 12, 2}));
  lesson::View view =
      lesson::grid(fmt::format("Remainders by {}, in decimal", modulus), {0, 2, 12, 10}, bits, 2);
  view.columns = 2;
  view.column_labels = {"S, which is squared", "C, which collects the result"};
  for (int bit = 0; bit < bits; ++bit) {
    view.row_labels.push_back(fmt::format("Bit {}, worth {}", bit, 1 << bit));
  }
  const int table = lesson.add_view(view);
  const int squarings = lesson.add_counter({"Squarings"});
  const int multiplications = lesson.add_counter({"Multiplications"});

  int64_t s = base % modulus;
  int64_t c = 1;
  lesson.write({table, 0}, fmt::format("{}^1 → {}", base, s), "square");
  lesson.key_step("The exponent in binary",
                  fmt::format("{} is {:b} in binary. Each one bit stands for a power of A, and their product "
                              "is A^{}. S starts as A, and C as 1.",
                              exponent, exponent, exponent));
  for (int bit = 0; bit < bits; ++bit) {
    if (bit > 0) {
      const int64_t before = std::exchange(s, s * s % modulus);
      lesson.write({table, 2 * bit}, fmt::format("{}^{} → {}", base, 1 << bit, s), "square");
      lesson.count(squarings);
      lesson.key_step(
          bit == 1 ? "A squaring" : (bit + 1 == bits ? "The last squaring" : ""),
          fmt::format("Squaring S doubles its exponent: {0} × {0} = {1}. Divided by {2}, that leaves {3}.",
                      before, before * before, modulus, s));
    }
    const bool is_one = (exponent >> bit & 1U) != 0;
    const int64_t before = std::exchange(c, is_one ? c * s % modulus : c);
    lesson.write({digits, bits - 1 - bit}, is_one ? "1" : "0", is_one ? "multiply" : "held");
    lesson.write({table, 2 * bit + 1}, is_one ? fmt::format("{} × {} → {}", before, s, c) : std::to_string(c),
                 is_one ? "multiply" : "held");
    lesson.count(multiplications, is_one ? 1 : 0);
    lesson.key_step(
        bit == std::countr_zero(exponent) ? "A one bit"
                                          : (bit == std::countr_one(exponent) ? "A zero bit" : ""),
        is_one ? fmt::format(
                     "Bit {} is one, so C is multiplied by S: {} × {} = {}. Divided by {}, that leaves {}.",
                     bit, before, s, before * s, modulus, c)
               : fmt::format("Bit {} is zero, so C stays {}.", bit, c));
  }
  const auto bytes = [](auto number) { return integer_from_hex(fmt::format("{:x}", number)); };
  check_answer({bytes(base), bytes(exponent), bytes(modulus)}, bytes(c));
  lesson.focus({table, 2 * bits - 1});
  lesson.key_step(
      "The power",
      fmt::format("{}^{} mod {} is {}, and OpenSSL agrees. No product had more than twice the digits of N.",
                  request.number(base), exponent, request.number(modulus), request.number(c)));
  return lesson.finish({}, {}, {{"result", std::to_string(c)}});
}

}  // namespace mulbench::modexp
