// A study whose strategies misbehave in each way that the engine must survive. It squares `size`.
#include <cstdio>
#include <cstdlib>
#include <random>
#include <thread>

#include <nlohmann/json.hpp>

#include "engine/plugin/study.h"
#include "tests/support/die.h"

namespace {

using namespace mulbench;

int64_t square(const std::string& strategy, int64_t value, int attempt) {
  if (strategy == "crash") {
    test::die_as_if_killed();
  } else if (strategy == "exit") {
    std::_Exit(3);
  } else if (strategy == "hang" && std::getenv("MULBENCH_TEST_NO_HANG") == nullptr) {
    std::fputs("hanging\n", stderr);  // for a test to wait on
    std::this_thread::sleep_for(std::chrono::hours(1));
  } else if (strategy == "segfault") {
    test::die_of_bad_access();
  } else if (strategy == "greedy") {
    const std::string hoard(size_t{400} << 20, 'x');  // bounded, in case nothing stops it
    std::this_thread::sleep_for(std::chrono::seconds(30));
    return hoard.at(value);
  } else if (strategy == "dawdle" && std::getenv("MULBENCH_TEST_NO_HANG") == nullptr) {
    std::fputs(attempt == 0 ? "a slow point\n" : "", stderr);
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  } else if (strategy == "slow") {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  } else if (strategy == "throw") {
    throw std::runtime_error("the device fell over");
  } else if (strategy == "chatty") {
    std::puts("a plugin's own print");
  }
  // Right on the first input, so that a figure exists and must be withheld.
  return value * value + (strategy == "wrong" && attempt > 0 ? 1 : 0);
}

class FaultyPoint : public plugin::OpenPoint {
 public:
  FaultyPoint(const Point& point, int64_t seed)
      : strategy_(plugin::name_at(point, "strategy")),
        size_(plugin::integer_at(point, "size")),
        timed_(plugin::name_at(point, "mode") == "timed"),
        random_(seed) {}

  [[nodiscard]] int input_count() const override { return 3; }
  [[nodiscard]] Facts environment() const override { return {{"code_hash", strategy_}}; }

  std::vector<Reading> sample(int index) override {
    const int64_t result = square(strategy_, size_, index);
    if (result != size_ * size_) {
      throw plugin::WrongResult("the square is wrong",
                                {{"a", std::to_string(size_)}, {"result", std::to_string(result)}});
    }
    const double noise = timed_ ? static_cast<double>(random_() % 100) / 1000 : 0;
    return {
        {"cost", static_cast<double>(result) * (1 + noise), timed_ ? Origin::Measured : Origin::Simulated}};
  }

 private:
  std::string strategy_;
  int64_t size_;
  bool timed_;
  std::mt19937_64 random_;
};

class FaultyStudy : public plugin::Study {
 public:
  [[nodiscard]] StudyDescription describe() const override {
    return {
        .id = "faulty",
        .title = "Faulty",
        .summary = "Strategies that misbehave.",
        .axes =
            {{.name = "mode", .label = "Mode", .choices = {{"exact"}, {"timed"}}, .defaults = {"exact"}},
             {.name = "strategy",
              .label = "Strategy",
              .choices = {{"right"},
                          {"wrong"},
                          {"crash"},
                          {"exit"},
                          {"hang"},
                          {"slow"},
                          {"throw"},
                          {"chatty"},
                          {"skip"},
                          {"segfault"},
                          {"greedy"},
                          {"dawdle"}},
              .defaults = {"right"}},
             {.name = "size", .label = "Size", .range = IntegerRange{0, 1'000'000}, .defaults = {1, 2, 3}}},
        .metrics = {{"cost", "Cost", "steps", "The square of the size", true}},
        .size_axis = "size",
        .timed_when = Condition{{"mode", {"timed"}}}};
  }

  std::unique_ptr<plugin::OpenPoint> open(const Point& point, const plugin::OpenOptions& options) override {
    if (plugin::name_at(point, "strategy") == "skip") {
      throw plugin::Skip("=1+1, <b>\"not\"</b> here");  // text that exports and labels must keep as text
    }
    return std::make_unique<FaultyPoint>(point, options.seed);
  }

  nlohmann::json eval(const Point& point, const nlohmann::json& input) override {
    return {{"result", square(input.value("as", plugin::name_at(point, "strategy")), input.at("a"), 0)}};
  }
};

}  // namespace

MULBENCH_PLUGIN(FaultyStudy)
