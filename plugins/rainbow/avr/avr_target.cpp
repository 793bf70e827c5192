#include "engine/avr/readings.h"
#include "plugins/rainbow/avr/chip_machine.h"
#include "plugins/rainbow/study.h"

namespace mulbench::rainbow {
namespace {

size_t flash_limit_at(const Point& point) {
  return plugin::integer_at(point, "flash_kb") * 1024;
}

class ChipPoint : public plugin::OpenPoint {
 public:
  ChipPoint(const Point& point, const plugin::OpenOptions& options)
      : workload_(variant_at(point), options.seed, inputs_for(variant_at(point).strategy)),
        machine_(variant_at(point), workload_.pieces(), flash_limit_at(point)) {
    if (!options.keep_directory.empty()) {
      machine_.keep(options.keep_directory);
    }
  }

  [[nodiscard]] int input_count() const override { return static_cast<int>(workload_.jobs().size()); }
  [[nodiscard]] Facts environment() const override { return machine_.environment(); }

  std::vector<Reading> sample(int index) override {
    Job job = workload_.jobs().at(index);
    machine_.run(job);
    workload_.check(index, job);
    if (index == 0) {
      first_path_ = machine_.cost().path;
    }
    std::vector<Reading> readings = machine_.readings();
    readings.push_back(
        {"input_dependent", machine_.cost().path != first_path_ ? 1.0 : 0.0, Origin::Simulated});
    return readings;
  }

 private:
  // The paper's strategies take up to two seconds each to simulate.
  static size_t inputs_for(Strategy strategy) { return strategy == Strategy::Tuned ? 8 : 2; }

  Workload workload_;
  ChipMachine machine_;
  uint64_t first_path_ = 0;
};

class AvrTarget : public MachineTarget {
  [[nodiscard]] std::vector<Requirement> requirements() const override {
    return {avr::simulator_requirement()};
  }
  std::unique_ptr<plugin::OpenPoint> open(const Point& point, const plugin::OpenOptions& options) override {
    return std::make_unique<ChipPoint>(point, options);
  }
  std::unique_ptr<Machine> make_machine(const Point& point, const Pieces& pieces) override {
    return std::make_unique<ChipMachine>(variant_at(point), pieces, flash_limit_at(point));
  }
};

}  // namespace

std::unique_ptr<plugin::Target> avr_target() {
  return std::make_unique<AvrTarget>();
}

}  // namespace mulbench::rainbow
