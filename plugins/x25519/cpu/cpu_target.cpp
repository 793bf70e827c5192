#include "plugins/x25519/cpu/cpu_target.h"

#include <algorithm>

#include <fmt/format.h>

#include "engine/cpu/features.h"
#include "mulbench_timed_build.h"
#include "plugins/x25519/cpu/strategy.h"
#include "plugins/x25519/study.h"

namespace mulbench::x25519 {
namespace {

constexpr int64_t kMostThreads = 1024;
constexpr size_t kCountedInputs = 16;
constexpr size_t kSlice = 4096;  // inputs: long enough to time well, and a few megabytes to prepare

class KernelStrategy : public CpuStrategy {
 public:
  KernelStrategy(Kernel kernel, const char* code_path, size_t lanes, size_t in_flight)
      : kernel_(kernel), code_path_(code_path), lanes_(lanes), in_flight_(in_flight) {}

  void compute(std::span<const Input> inputs, std::span<Element> results, cpu::Share share) const override {
    kernel_(inputs.subspan(share.begin, share.size()), results.subspan(share.begin, share.size()));
  }
  [[nodiscard]] Facts environment() const override {
    const std::map<std::string, std::string> instructions{
        {"portable", "plain C++"}, {"mulx-adx", "mulx and ADX"}, {"avx2", "AVX2"}, {"ifma", "AVX-512 IFMA"}};
    return {{"code_path", code_path_},
            {kInstructionsFact, instructions.at(code_path_)},
            {kConstantTimeFact, "yes"}};
  }
  [[nodiscard]] size_t lanes() const override { return lanes_; }
  [[nodiscard]] size_t in_flight() const override { return in_flight_; }

 private:
  Kernel kernel_;
  const char* code_path_;
  size_t lanes_;
  size_t in_flight_;
};

class CpuImplementation : public Implementation {
 public:
  CpuImplementation(std::unique_ptr<CpuStrategy> strategy, size_t threads)
      : strategy_(std::move(strategy)), team_(threads) {}

  BatchCost run(std::span<const Input> inputs, std::span<Element> results) override {
    if (inputs.empty() || inputs.size() != results.size()) {
      throw std::logic_error("a batch needs at least one input, and a place for each result");
    }
    // A slice divides evenly among the threads, so that slicing leaves none of them idle.
    const size_t slice = strategy_->needs_slices() ? kSlice / team_.size() * team_.size() : inputs.size();
    BatchCost cost;
    for (size_t start = 0; start < inputs.size(); start += slice) {
      const size_t size = std::min(slice, inputs.size() - start);
      const auto in = inputs.subspan(start, size);
      const auto out = results.subspan(start, size);
      strategy_->prepare(in);
      team_.run(size, strategy_->lanes(), [&](cpu::Share share) { strategy_->compute(in, out, share); });
      cost.timing += team_.timing();
    }
    cost.other = counts(inputs.first(std::min(inputs.size(), kCountedInputs)));
    return cost;
  }

  [[nodiscard]] Origin timing_origin() const override { return Origin::Measured; }
  [[nodiscard]] int64_t concurrency() const override {
    return static_cast<int64_t>(team_.size() * strategy_->in_flight());
  }
  [[nodiscard]] Facts environment() const override {
    Facts facts = strategy_->environment();
    return plugin::with_timed_build(facts, MULBENCH_TIMED_BUILD);
  }

 private:
  // Counting takes as long as running, and a point is sampled many times on the same inputs.
  const std::vector<Reading>& counts(std::span<const Input> inputs) {
    const auto same = [](const Input& a, const Input& b) {
      return a.first == b.first && a.second == b.second;
    };
    if (!std::ranges::equal(inputs, counted_, same)) {
      counts_ = strategy_->count(inputs);
      counted_.assign(inputs.begin(), inputs.end());
    }
    return counts_;
  }

  std::unique_ptr<CpuStrategy> strategy_;
  cpu::Team team_;
  std::vector<Input> counted_;
  std::vector<Reading> counts_;
};

Kernels kernels_at(const Point& point, bool batch, [[maybe_unused]] bool field_only) {
  const std::string wanted =
      point.contains(cpu::kCodePathAxis) ? plugin::name_at(point, cpu::kCodePathAxis) : "best";
  [[maybe_unused]] const cpu::CodePath path = cpu::code_path_for(wanted);
#ifdef MULBENCH_X86_KERNELS
  if (path == cpu::CodePath::Ifma && (batch || !field_only)) {
    return batch ? ifma_batch_kernels() : ifma_kernels();
  }
#endif
#ifdef __x86_64__
  // These need less of the processor and the linker than the `mulx` path of other studies does.
  const cpu::Features features = cpu::usable_features();
  if (wanted != "portable" && (batch ? features.avx2 : features.mulx_adx)) {
    return batch ? avx2_batch_kernels() : mulx_kernels();
  }
#endif
  return batch ? portable_batch_kernels() : portable_kernels();
}

Inversion inversion_at(const Point& point) {
  return plugin::name_at(point, "inversion") == "euclid" ? Inversion::Euclid : Inversion::Fermat;
}

std::unique_ptr<CpuStrategy> strategy_at(const Point& point) {
  const std::string& name = plugin::name_at(point, "strategy");
  const bool field_only = plugin::name_at(point, "operation") == "field-multiply";
  if (name == "tuned" || name == "tuned-batch") {
    const bool batch = name == "tuned-batch";
    const Kernels kernels = kernels_at(point, batch, field_only);
    const size_t lanes = kernels.lanes;
    return std::make_unique<KernelStrategy>(field_only ? kernels.field_multiply : kernels.scalar_multiply,
                                            kernels.code_path, lanes,
                                            batch && !field_only ? kSharedInversion : lanes);
  }
  if (name == "serial") {
    return field_only ? std::make_unique<KernelStrategy>(serial_field_multiply, "portable", 1, 1)
                      : make_serial(inversion_at(point));
  }
  if (field_only) {
    throw plugin::Skip(
        fmt::format("{} has no field-multiply on cpu; use serial, tuned or tuned-batch", name));
  }
  if (name == "openssl") {
    return make_openssl();
  }
  if (name == "libsodium") {
    return make_libsodium();
  }
  const std::map<std::string, SurveyMethod> survey{{"double-and-add", SurveyMethod::DoubleAndAdd},
                                                   {"sliding-window", SurveyMethod::SlidingWindow},
                                                   {"wnaf", SurveyMethod::Wnaf}};
  if (!survey.contains(name)) {
    throw plugin::Skip(fmt::format("{} does not run on cpu; use target=cuda or target=opencl", name));
  }
  return make_survey(survey.at(name), inversion_at(point));
}

class CpuTarget : public BatchTarget {
 public:
  CpuTarget() : BatchTarget(open_cpu, 1) {}

  [[nodiscard]] std::vector<Requirement> requirements() const override {
    const cpu::Features features = cpu::detected_features();
    return {plugin::requirement_of(plugin::BackEnd::Cpu), libsodium_requirement(),
            cpu::code_path_requirements().front(),
            cpu::feature_requirement("BMI2 and ADX", features.mulx_adx, "tuned"),
            cpu::feature_requirement("AVX2", features.avx2, "tuned-batch")};
  }
};

}  // namespace

std::unique_ptr<Implementation> open_cpu(const Point& point) {
  const int64_t threads = plugin::integer_at(point, "threads");
  if (threads < 1 || threads > kMostThreads) {
    throw plugin::Skip(fmt::format("cpu runs 1 to {} threads; for more, use a GPU target", kMostThreads));
  }
  return std::make_unique<CpuImplementation>(strategy_at(point), static_cast<size_t>(threads));
}

std::unique_ptr<plugin::Target> cpu_target() {
  return std::make_unique<CpuTarget>();
}

}  // namespace mulbench::x25519
