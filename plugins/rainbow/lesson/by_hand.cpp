// Oil and vinegar with one variable of each, modulo 11.
#include <fmt/core.h>

#include "engine/lesson/recorder.h"
#include "plugins/rainbow/lesson/lesson.h"

namespace mulbench::rainbow {

lesson::Trace trace_by_hand(const lesson::Request& request) {
  constexpr int64_t kPrime = 11;
  const auto residue = [](int64_t number) { return (number % kPrime + kPrime) % kPrime; };
  const int64_t hash = request.integer("hash", 0, kPrime - 1);
  const int64_t v = request.integer("vinegar", 0, kPrime - 1);
  const int64_t factor = residue(2 * v + 5);
  const int64_t known = residue(3 * v * v);
  if (factor == 0) {
    throw lesson::BadOperand("vinegar", "makes the oil's factor 2v + 5 zero. A signer would draw another");
  }
  lesson::Recorder sheet({{"secret", "The signer's secret", lesson::Colour::Amber},
                          {"public", "Anyone may see it", lesson::Colour::Sky},
                          {"equal", "Equal to the hash", lesson::Colour::Green}});
  const int lines = sheet.add_view(
      lesson::worksheet("In decimal, with remainders by 11", {0, 0, 10, 12},
                        {"The public equation", "The secret change of variables", "The secret equation",
                         "With the vinegar fixed", "The oil", "The signature", "The check"}));

  sheet.write({lines, 0}, fmt::format("5A² + AB + 7B² + 5A + 10B = {}", hash), "public");
  sheet.key_step("The public equation",
                 fmt::format("To sign a message whose hash is {}, find A and B that solve this. Both "
                             "unknowns are squared, so it has no easy way in.",
                             hash));
  sheet.write({lines, 1}, "v = A + B,  x = A + 2B", "secret");
  sheet.write({lines, 2}, fmt::format("3v² + 2vx + 5x = {}", hash), "secret");
  sheet.key_step("The secret",
                 "The signer knows that this is the same equation in v and x: multiply it out to check. Here "
                 "the oil x is never squared.");
  sheet.write({lines, 3}, fmt::format("{} + {}x = {}", known, factor, hash), "secret");
  sheet.key_step("Fix the vinegar", fmt::format("Choose the vinegar v = {}. Then 3v² = {} leaves {}, and 2v "
                                                "+ 5 = {} leaves {}. The equation has become linear.",
                                                v, 3 * v * v, known, 2 * v + 5, factor));
  int64_t x = 0;
  while (residue(known + factor * x) != hash) {
    ++x;
  }
  sheet.write({lines, 4}, fmt::format("x = {}", x), "secret");
  sheet.key_step("Solve for the oil", fmt::format("x = {} solves it: {} + {} × {} = {}, which leaves {}.", x,
                                                  known, factor, x, known + factor * x, hash));
  const int64_t a = residue(2 * v - x);
  const int64_t b = residue(x - v);
  const std::string signature = fmt::format("A = {}, B = {}", request.number(a), request.number(b));
  sheet.write({lines, 5}, signature, "public");
  sheet.key_step("The signature",
                 fmt::format("Change the variables back, with A = 2v − x and B = x − v. The signature is {}.",
                             signature));
  const int64_t sum = 5 * a * a + a * b + 7 * b * b + 5 * a + 10 * b;
  if (residue(sum) != hash) {
    throw plugin::WrongResult("the signature does not solve the public equation", {});
  }
  sheet.write({lines, 6},
              fmt::format("{} + {} + {} + {} + {} = {} → {}", 5 * a * a, a * b, 7 * b * b, 5 * a, 10 * b, sum,
                          residue(sum)),
              "equal");
  sheet.key_step("The check", fmt::format("Anyone can put A and B into the public equation. The sum is {}, "
                                          "which leaves {}. That is the hash, so the signature is valid.",
                                          sum, hash));
  return sheet.finish({}, {}, {{"A", std::to_string(a)}, {"B", std::to_string(b)}, {"x", std::to_string(x)}});
}

}  // namespace mulbench::rainbow
