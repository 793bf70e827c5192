// A whole study, built outside mulbench's tree: how many steps two ways of finding a gcd take.
#include <bit>
#include <numeric>
#include <random>
#include <utility>

#include <nlohmann/json.hpp>

#include "engine/plugin/study.h"

namespace {

using namespace mulbench;

struct Answer {
  uint64_t gcd = 0;
  int steps = 0;
};

Answer euclid(uint64_t a, uint64_t b) {
  int steps = 0;
  for (; b != 0; ++steps) {
    a = std::exchange(b, a % b);
  }
  return {a, steps};
}

Answer binary(uint64_t a, uint64_t b) {
  if (a == 0 || b == 0) {
    return {a | b, 0};
  }
  const int twos = std::countr_zero(a | b);
  a >>= std::countr_zero(a);
  int steps = 0;
  for (; b != 0; ++steps) {
    b >>= std::countr_zero(b);
    a = std::min(a, std::exchange(b, a < b ? b - a : a - b));
  }
  return {a << twos, steps};
}

// The standard library is the oracle.
Answer checked_gcd(const Point& point, uint64_t a, uint64_t b) {
  const Answer answer = plugin::name_at(point, "strategy") == "euclid" ? euclid(a, b) : binary(a, b);
  if (answer.gcd != std::gcd(a, b)) {
    throw plugin::WrongResult("the result differs from std::gcd's",
                              {{"a", std::to_string(a)}, {"b", std::to_string(b)}});
  }
  return answer;
}

class GcdPoint : public plugin::OpenPoint {
 public:
  GcdPoint(Point point, int64_t seed) : point_(std::move(point)), random_(seed) {}

  [[nodiscard]] int input_count() const override { return 100; }
  [[nodiscard]] Facts environment() const override { return {{"oracle", "std::gcd"}}; }

  std::vector<Reading> sample(int /*index*/) override {
    const int64_t unused_bits = 64 - plugin::integer_at(point_, "bits");
    const uint64_t a = random_() >> unused_bits;
    const uint64_t b = random_() >> unused_bits;
    return {{"steps", static_cast<double>(checked_gcd(point_, a, b).steps), Origin::Simulated}};
  }

 private:
  Point point_;
  std::mt19937_64 random_;
};

class GcdStudy : public plugin::Study {
 public:
  [[nodiscard]] StudyDescription describe() const override {
    return {.id = "gcd",
            .title = "Greatest common divisor",
            .summary = "The steps that a gcd takes, at worst.",
            .axes = {{.name = "strategy",
                      .label = "Strategy",
                      .summary = "What a step does",
                      .choices = {{"euclid", "Divides"}, {"binary", "Shifts and subtracts"}},
                      .defaults = {"euclid", "binary"}},
                     {.name = "bits",
                      .label = "Operand size (bits)",
                      .summary = "The length of each operand",
                      .range = IntegerRange{8, 64, 8},
                      .defaults = {16, 32, 64}}},
            .metrics = {{"steps", "Steps", "steps", "Turns of the loop", true}},
            .size_axis = "bits"};
  }

  std::unique_ptr<plugin::OpenPoint> open(const Point& point, const plugin::OpenOptions& options) override {
    return std::make_unique<GcdPoint>(point, options.seed);
  }

  nlohmann::json eval(const Point& point, const nlohmann::json& input) override {
    return {{"result", checked_gcd(point, input.at("a"), input.at("b")).gcd}};
  }
};

}  // namespace

MULBENCH_PLUGIN(GcdStudy)
