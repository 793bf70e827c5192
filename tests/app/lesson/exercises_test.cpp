// Every exercise's answer, worked out again here in another way.
#include <bit>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "app/workers/worker_process.h"
#include "engine/client/lesson_words.h"

namespace mulbench::lesson {
namespace {

using Numbers = std::map<std::string, int64_t>;
using Solver = std::function<std::string(Numbers)>;

void expect_answers(const std::string& study, const std::vector<Solver>& solvers) {
  WorkerClient worker(local_workers(MULBENCH_WORKER));
  const Channel channel = channel_to(worker, study);
  const Outline outline = ask_outline(channel);
  const std::vector<Sheet> sheets = make_sheets(channel, outline, 7, 30);
  std::set<std::string> different;
  for (const Sheet& sheet : sheets) {
    ASSERT_EQ(sheet.exercises.size(), solvers.size());
    std::string questions;
    for (size_t index = 0; index < solvers.size(); ++index) {
      Numbers numbers;
      for (const auto& [name, text] : sheet.exercises[index].operands) {
        numbers[name] = std::stoll(text);
      }
      EXPECT_THAT(sheet.exercises[index].words.text, testing::StartsWith(solvers[index](numbers)));
      questions += sheet.exercises[index].words.heading;
    }
    different.insert(questions);
  }
  EXPECT_GE(different.size(), 27);
  EXPECT_EQ(make_sheets(channel, outline, 9, 1).front().exercises.front().operands,
            sheets[2].exercises.front().operands);
}

TEST(Exercises, OfMultiprecision) {
  const Solver square = [](Numbers of) {
    const int64_t a = of["a"];
    const auto squared = [](int64_t number) { return number * number; };
    const int64_t own = squared(a % 10) + squared(a % 100 - a % 10) + squared(a - a % 100);
    return fmt::format(
        "The cross products add up to {0} and the squares to {1}. The result is 2 × {0} + {1} = {2}, from 6",
        (a * a - own) / 2, own, a * a);
  };
  const Solver karatsuba = [](Numbers of) {
    return fmt::format("There are 9, and the result is {}.", of["a"] * of["b"]);
  };
  const Solver leak = [](Numbers of) {
    const bool is_odd = of["key"] % 2 == 1;
    return fmt::format("It returns {} in {} cycles. The other time would be {},",
                       of["x"] * (is_odd ? of["y"] : 1), is_odd ? 11 : 9, is_odd ? 9 : 11);
  };
  expect_answers("multiprecision", {square, karatsuba, leak});
}

TEST(Exercises, OfModexp) {
  const auto power = [](Numbers of) {
    int64_t result = 1;
    for (int64_t factors = 0; factors < of["exponent"]; ++factors) {
      result = result * of["base"] % of["modulus"];
    }
    return std::to_string(result);
  };
  expect_answers("modexp", {[&](const Numbers& of) { return power(of) + "."; },
                            [&](Numbers of) {
                              return fmt::format("{}, with 5 squarings and {} multiplications.", power(of),
                                                 std::popcount(static_cast<uint64_t>(of["exponent"])));
                            }});
}

TEST(Exercises, OfX25519) {
  // As the sheet lists them.
  constexpr std::array<std::pair<int, int>, 7> kMultiples{
      {{}, {4, 5}, {7, 1}, {6, 4}, {6, 15}, {7, 18}, {4, 14}}};
  const auto point = [&](int64_t times) {
    return fmt::format("({}, {})", kMultiples.at(times).first, kMultiples.at(times).second);
  };
  const auto shared = [&](Numbers& of) { return kMultiples.at(of["alice"] * of["bob"] % 7).first; };
  expect_answers("x25519", {[&](Numbers of) {
                              return fmt::format("Alice sends {} and Bob sends {}. They share u = {}.",
                                                 point(of["alice"]), point(of["bob"]), shared(of));
                            },
                            [&](Numbers of) {
                              return fmt::format("The secrets are {} and {}, and u = {}.", of["alice"],
                                                 of["bob"], shared(of));
                            }});
}

TEST(Exercises, OfRainbow) {
  const Solver search = [](Numbers of) {
    std::string found;
    for (int64_t a = 0; a < 11; ++a) {
      const int64_t b = (11 + of["vinegar"] - a) % 11;
      if ((5 * a * a + a * b + 7 * b * b + 5 * a + 10 * b) % 11 == of["hash"]) {
        found += fmt::format("x = {}, so A = {} and B = {}.", (a + 2 * b) % 11, a, b);
      }
    }
    return found.empty() ? "There is no signature." : found;
  };
  expect_answers("rainbow", {search, [](Numbers of) { return fmt::format("{}.", of["hash"]); }});
}

TEST(Exercises, OfModmul) {
  const auto barrett = [](int64_t first_cut) -> Solver {
    return [=](Numbers of) {
      const int64_t product = of["a"] * of["b"];
      const int64_t mu = 100 * first_cut * first_cut / of["modulus"];
      const int64_t guess = product / first_cut * mu / (100 * first_cut);
      return fmt::format("mu = {} and q = {}. Corrections: {}. The result is {}.", mu, guess,
                         product / of["modulus"] - guess, product % of["modulus"]);
    };
  };
  expect_answers("modmul", {barrett(10), barrett(100)});
}

}  // namespace
}  // namespace mulbench::lesson
