#include "engine/avr/findings.h"
#include "engine/avr/readings.h"
#include "engine/plugin/input_checks.h"
#include "plugins/rainbow/avr/chip_machine.h"
#include "plugins/rainbow/avr/flash.h"
#include "plugins/rainbow/study.h"
#include "plugins/rainbow/vector_operations.h"

namespace mulbench::rainbow {
namespace {

size_t flash_limit_at(const Point& point) {
  return plugin::integer_at(point, "flash_kb") * 1024;
}

class ChipPoint : public plugin::OpenPoint {
 public:
  ChipPoint(const Point& point, const plugin::OpenOptions& options)
      : variant_(variant_at(point)),
        workload_(variant_, options.seed, inputs_for(variant_.strategy)),
        machine_(variant_, workload_.pieces(), flash_limit_at(point)),
        checks_(options, std::ssize(workload_.jobs())),
        findings_(options.keep_directory) {
    // The key is the last thing in flash, after the strategy's tables.
    size_t key_start = machine_.flash().size();
    const Pieces pieces = workload_.pieces();
    for (const Bytes& piece : std::span(pieces).subspan(table_pieces(variant_.strategy).size())) {
      key_start -= piece.size();
    }
    leaks_.mark_flash(key_start);
    if (!options.keep_directory.empty()) {
      machine_.keep(options.keep_directory);
    }
  }

  [[nodiscard]] int input_count() const override { return static_cast<int>(workload_.jobs().size()); }
  [[nodiscard]] Facts environment() const override { return machine_.environment(); }

  [[nodiscard]] plugin::Remarks remarks() const override { return findings_.remarks; }

  std::vector<Reading> sample(int index) override {
    const bool is_last = index + 1 == input_count();
    if (is_last) {
      checks_.complete(input_count(), [&](int64_t /*most*/) {
        workload_.check_another(machine_);
        return 1;
      });
    }
    avr::LeakTracker* tracker = variant_.signs ? &leaks_ : nullptr;  // verifying has no secret
    Job job = workload_.jobs().at(index);
    machine_.run(job, nullptr,
                 {.leaks = index == 0 ? tracker : nullptr, .counts = findings_.counts_for_next_input()});
    workload_.check(index, job);
    if (index == 0) {
      first_path_ = machine_.cost().path;
    }
    std::vector<Reading> readings = machine_.readings();
    readings.push_back(
        {"input_dependent", machine_.cost().path != first_path_ ? 1.0 : 0.0, Origin::Simulated});
    if (is_last) {
      readings.push_back(checks_.reading());
      if (!variant_.signs && variant_.strategy != Strategy::Tuned) {
        readings.push_back(
            {"vector_operations", static_cast<double>(count_vector_operations(variant_)), Origin::Simulated});
      }
      avr::CodeMap map;
      map.add_firmware(program_for(variant_));
      std::ranges::copy(findings_.conclude(map, machine_.flash(), tracker), std::back_inserter(readings));
    }
    return readings;
  }

 private:
  // The paper's strategies take up to two seconds each to simulate.
  static size_t inputs_for(Strategy strategy) { return strategy == Strategy::Tuned ? 8 : 2; }

  Variant variant_;
  Workload workload_;
  ChipMachine machine_;
  plugin::InputChecks checks_;
  avr::LeakTracker leaks_{avr::chip_named(kChip)};
  avr::Findings findings_;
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
