// Barrett's reduction in decimal, where cutting off digits stands for the hardware's shifts.
#include <fmt/core.h>

#include "engine/lesson/recorder.h"
#include "plugins/modmul/lesson/lesson.h"

namespace mulbench::modmul {

lesson::Trace trace_by_hand(const lesson::Request& request) {
  const int64_t modulus = request.integer("modulus", 10, 9999);
  const int64_t a = request.integer("a", 0, modulus - 1);
  const int64_t b = request.integer("b", 0, modulus - 1);
  int64_t scale = 1;  // the least power of ten above M
  while (scale <= modulus) {
    scale *= 10;
  }
  lesson::Recorder sheet({{"once", "Once for each modulus", lesson::Colour::Grey},
                          {"multiply", "Multiplier", lesson::Colour::Sky},
                          {"subtract", "Adder", lesson::Colour::Amber},
                          {"result", "Result", lesson::Colour::Green}});
  const int lines = sheet.add_view(
      lesson::worksheet("In decimal", {0, 0, 9, 12},
                        {"mu, the scaled reciprocal of M", "The product a × b", "Its top digits times mu",
                         "q, the guess at the quotient", "q × M", "The difference", "After any correction"}));
  const int products = sheet.add_counter({"Multiplications"});
  const int corrections = sheet.add_counter({"Corrections"});

  const int64_t mu = scale * scale / modulus;
  sheet.write({lines, 0}, fmt::format("{} / {} → {}", scale * scale, modulus, mu), "once");
  sheet.key_step("The reciprocal", fmt::format("One division is made in advance: mu = {}. Multiplying by {} "
                                               "/ {} is then almost the same as dividing by {}.",
                                               mu, mu, scale * scale, modulus));
  const int64_t product = a * b;
  sheet.write({lines, 1}, fmt::format("{} × {} = {}", a, b, product), "multiply");
  sheet.count(products);
  sheet.key_step(
      "The product",
      fmt::format("{} × {} = {}. We want its remainder by {}, so we must know how often {} goes into it.", a,
                  b, product, modulus, modulus));
  const int64_t top = product / (scale / 10);
  const int64_t guess = top * mu / (scale * 10);
  sheet.write({lines, 2}, fmt::format("{} × {} = {}", top, mu, top * mu), "multiply");
  sheet.write({lines, 3}, fmt::format("{} / {} → {}", top * mu, scale * 10, guess), "multiply");
  sheet.count(products);
  sheet.key_step("Guessing the quotient",
                 fmt::format("The product's top digits, {}, times mu make {}. Cutting off digits divides "
                             "that by {}, which gives q = {}.",
                             top, top * mu, scale * 10, guess));
  int64_t rest = product - guess * modulus;
  sheet.write({lines, 4}, fmt::format("{} × {} = {}", guess, modulus, guess * modulus), "multiply");
  sheet.write({lines, 5}, fmt::format("{} − {} = {}", product, guess * modulus, rest), "subtract");
  sheet.count(products);
  sheet.key_step(
      "Taking it away",
      fmt::format(
          "{} times M comes off the product, and leaves {}. Every cut rounded down, so q is never too large.",
          guess, rest));
  for (; rest >= modulus; rest -= modulus) {
    sheet.write({lines, 6}, fmt::format("{} − {} = {}", rest, modulus, rest - modulus), "subtract");
    sheet.count(corrections);
    sheet.key_step(
        "A correction",
        fmt::format("{} is not below {}, so q was too small. One more M comes off.", rest, modulus));
  }
  if (rest != product % modulus) {
    throw plugin::WrongResult("Barrett's remainder differs from that of a division", {});
  }
  sheet.write({lines, 6}, request.number(rest), "result");
  sheet.key_step("The remainder",
                 fmt::format("{} × {} mod {} is {}. A long division gives the same.", request.number(a),
                             request.number(b), request.number(modulus), request.number(rest)));
  return sheet.finish(
      {}, {}, {{"result", std::to_string(rest)}, {"mu", std::to_string(mu)}, {"q", std::to_string(guess)}});
}

}  // namespace mulbench::modmul
