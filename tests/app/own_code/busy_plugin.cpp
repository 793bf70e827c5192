// A study whose sample is busy for three seconds. It also has a hex axis and a named chart.
#include <thread>

#include <nlohmann/json.hpp>

#include "engine/plugin/study.h"

namespace {

using namespace mulbench;

class BusyPoint : public plugin::OpenPoint {
 public:
  [[nodiscard]] int input_count() const override { return 1; }
  [[nodiscard]] Facts environment() const override { return {}; }

  std::vector<Reading> sample(int index) override {
    if (++calls_ <= kWaits) {
      std::this_thread::sleep_for(std::chrono::milliseconds(200));
      throw plugin::Busy("wait " + std::to_string(calls_) + " for input " + std::to_string(index));
    }
    return {{"calls", static_cast<double>(calls_), Origin::Simulated}};
  }

 private:
  static constexpr int kWaits = 15;
  int calls_ = 0;
};

class BusyStudy : public plugin::Study {
 public:
  [[nodiscard]] StudyDescription describe() const override {
    return {.id = "busy",
            .axes = {{.name = "strategy", .choices = {{"wait"}}, .defaults = {"wait"}, .hex_bits = {8}}},
            .metrics = {{"calls"}},
            .size_axis = "strategy",
            .charts = {{.name = "waits", .label = "All the waits"}}};
  }

  std::unique_ptr<plugin::OpenPoint> open(const Point& /*point*/,
                                          const plugin::OpenOptions& /*options*/) override {
    return std::make_unique<BusyPoint>();
  }

  nlohmann::json eval(const Point& /*point*/, const nlohmann::json& input) override { return input; }
};

}  // namespace

MULBENCH_PLUGIN(BusyStudy)
