#include "engine/cpu/features.h"
#include "engine/cpu/timed_point.h"
#include "engine/plugin/input_checks.h"
#include "plugins/rainbow/cpu/cpu_machine.h"
#include "plugins/rainbow/study.h"

namespace mulbench::rainbow {
namespace {

constexpr size_t kInputs = 16;  // too many for a branch predictor to learn

class CpuPoint : public cpu::HostPoint {
 public:
  CpuPoint(const Variant& variant, const plugin::OpenOptions& options)
      : HostPoint(1, kInputs),
        workload_(variant, options.seed, kInputs),
        machine_(cpu_machine(variant, workload_.pieces())),
        jobs_(workload_.jobs()),
        checks_(options, kInputs),
        signs_(variant.signs) {}

  [[nodiscard]] Facts environment() const override { return machine_->environment(); }

  // The key stays. The message decides the vinegar values, which are as secret, and all that follows from
  // them.
  Trial trial_on_secret(const DrawSecret& draw) override {
    if (!signs_) {
      return nullptr;
    }
    return [this, job = jobs_[draw(1).front() % kInputs]]() mutable {
      return cpu::time_of([&] { machine_->run(job); }).seconds;
    };
  }

 private:
  void check_before_timing() override {
    checks_.complete(kInputs, [&](int64_t /*most*/) {
      workload_.check_another(*machine_);
      return 1;
    });
  }

  void add_readings(std::vector<Reading>& readings, size_t /*operations*/, double /*seconds*/) override {
    readings.push_back(checks_.reading());
  }

  void compute(size_t /*thread*/, size_t count) override {
    for (size_t done = 0; done < count; ++done) {
      machine_->run(jobs_[done % kInputs]);
    }
  }

  void check(size_t /*thread*/, size_t /*count*/) override {
    for (size_t index = 0; index < kInputs; ++index) {
      workload_.check(index, jobs_[index]);
    }
    jobs_ = workload_.jobs();
  }

  Workload workload_;
  std::unique_ptr<Machine> machine_;
  std::vector<Job> jobs_;
  plugin::InputChecks checks_;
  bool signs_;
};

class CpuTarget : public MachineTarget {
  [[nodiscard]] std::vector<Requirement> requirements() const override {
    return {plugin::requirement_of(plugin::BackEnd::Cpu),
            cpu::feature_requirement("AVX2", cpu::detected_features().avx2, "tuned")};
  }
  std::unique_ptr<plugin::OpenPoint> open(const Point& point, const plugin::OpenOptions& options) override {
    return std::make_unique<CpuPoint>(variant_at(point), options);
  }
  std::unique_ptr<Machine> make_machine(const Point& point, const Pieces& pieces) override {
    return cpu_machine(variant_at(point), pieces);
  }
};

}  // namespace

std::unique_ptr<plugin::Target> cpu_target() {
  return std::make_unique<CpuTarget>();
}

}  // namespace mulbench::rainbow
