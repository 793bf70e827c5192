// A whole study, built outside mulbench's tree: two ways of finding a gcd, counted and timed.
#include <algorithm>
#include <bit>
#include <numeric>
#include <random>
#include <utility>

#include <nlohmann/json.hpp>

#include "engine/cpu/timed_point.h"
#include "engine/plugin/targets.h"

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

auto strategy_at(const Point& point) {
  return plugin::name_at(point, "strategy") == "euclid" ? euclid : binary;
}

struct Input {
  uint64_t a = 0;
  uint64_t b = 0;
};

constexpr int kInputs = 1000;  // more than the branch predictor can learn

std::vector<Input> inputs_at(const Point& point, int64_t seed) {
  const int64_t unused_bits = 64 - plugin::integer_at(point, "bits");
  std::mt19937_64 random(seed);
  std::vector<Input> inputs(kInputs);
  for (Input& input : inputs) {
    input = {random() >> unused_bits, random() >> unused_bits};
  }
  return inputs;
}

// The standard library is the oracle.
Answer checked(Input input, Answer answer) {
  if (answer.gcd != std::gcd(input.a, input.b)) {
    throw plugin::WrongResult("the result differs from std::gcd's",
                              {{"a", std::to_string(input.a)}, {"b", std::to_string(input.b)}});
  }
  return answer;
}

class CountedPoint : public plugin::OpenPoint {
 public:
  CountedPoint(const Point& point, int64_t seed)
      : gcd_(strategy_at(point)), inputs_(inputs_at(point, seed)) {}

  [[nodiscard]] int input_count() const override { return kInputs; }
  [[nodiscard]] Facts environment() const override { return {{"oracle", "std::gcd"}}; }

  std::vector<Reading> sample(int index) override {
    const Input input = inputs_.at(index);
    return {{"steps", static_cast<double>(checked(input, gcd_(input.a, input.b)).steps), Origin::Simulated}};
  }

 private:
  Answer (*gcd_)(uint64_t, uint64_t);
  std::vector<Input> inputs_;
};

// The engine chooses the count, warms up, reads the clock, and reports `time` and `throughput`.
class TimedPoint : public cpu::HostPoint {
 public:
  TimedPoint(const Point& point, int64_t seed)
      : HostPoint(1, kInputs), gcd_(strategy_at(point)), inputs_(inputs_at(point, seed)), answers_(kInputs) {}

  [[nodiscard]] Facts environment() const override { return {{"oracle", "std::gcd"}}; }

 private:
  void compute(size_t /*thread*/, size_t count) override {
    for (size_t round = 0; round < count / kInputs; ++round) {
      std::ranges::transform(inputs_, answers_.begin(), [&](Input input) { return gcd_(input.a, input.b); });
    }
  }
  void check(size_t /*thread*/, size_t /*count*/) override {
    for (size_t i = 0; i < kInputs; ++i) {
      checked(inputs_[i], std::exchange(answers_[i], {}));
    }
  }

  Answer (*gcd_)(uint64_t, uint64_t);
  std::vector<Input> inputs_;
  std::vector<Answer> answers_;
};

template <typename Opened>
class GcdTarget : public plugin::Target {
 public:
  std::unique_ptr<plugin::OpenPoint> open(const Point& point, const plugin::OpenOptions& options) override {
    return std::make_unique<Opened>(point, options.seed);
  }
  nlohmann::json eval(const Point& point, const nlohmann::json& operands) override {
    const Input input{operands.at("a"), operands.at("b")};
    return {{"result", checked(input, strategy_at(point)(input.a, input.b)).gcd}};
  }
};

StudyDescription description() {
  return {.id = "gcd",
          .title = "Greatest common divisor",
          .summary = "The steps that a gcd takes at worst, and its time on average.",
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
          .metrics = {{"steps", "Steps", "steps", "Turns of the loop", true},
                      plugin::standard_metric("time", "Of one gcd", true),
                      plugin::standard_metric("throughput", "Gcds in a second")},
          .size_axis = "bits"};
}

class GcdStudy : public plugin::TabledStudy {
 public:
  GcdStudy()
      : TabledStudy(description,
                    {{"model", "Counts the steps", std::make_shared<GcdTarget<CountedPoint>>()},
                     {"cpu", "This computer", std::make_shared<GcdTarget<TimedPoint>>(), /*timed=*/true}}) {}
};

}  // namespace

MULBENCH_PLUGIN(GcdStudy)
