#include <bit>

#include <fmt/core.h>

#include "engine/cpu/timed_point.h"
#include "engine/hex.h"
#include "engine/json.h"
#include "engine/plugin/input_checks.h"
#include "plugins/multiprecision/gpu/device_product.h"
#include "plugins/multiprecision/study.h"

namespace mulbench::multiprecision {

namespace {

constexpr size_t kDistinctInputs =
    61;  // which a timed batch repeats, since the oracle is slower than a GPU by far
constexpr int64_t kUsualGpuInputs = 2048;
constexpr size_t kUsualBatchBytes = size_t{64} << 20U;
constexpr size_t kMostBatchBytes = size_t{1} << 30U;

class DevicePoint : public cpu::TimedPoint {
 public:
  DevicePoint(const Point& point, const plugin::OpenOptions& options)
      : product_(point, options.code, options.keep_directory),
        random_(options.seed),
        checks_(options, kDistinctInputs) {
    if (const size_t bytes = teams() * product_.bytes_per_operation(); bytes > kMostBatchBytes) {
      throw plugin::Skip(fmt::format(
          "one product for each team takes {} MiB, and the limit is {}: use fewer threads or more lanes",
          bytes >> 20U, kMostBatchBytes >> 20U));
    }
  }

  [[nodiscard]] Facts environment() const override { return product_.facts; }
  [[nodiscard]] double patience() const override { return 0.2; }

 private:
  [[nodiscard]] size_t teams() const { return product_.kernel().grid().teams(); }

  [[nodiscard]] cpu::Batching batching() const override {
    return {teams(), kUsualBatchBytes / product_.bytes_per_operation(), true, product_.kernel().origin()};
  }

  // A product of n words moves 16 n bytes for n^2 multiplications, and a card does about five of those for
  // each byte.
  [[nodiscard]] uint32_t chain() const {
    return product_.kernel().origin() == Origin::Measured ? 2048 / product_.variant().words : 2;
  }

  void check_before_timing() override {
    checks_.complete(kUsualGpuInputs, [&](int64_t most) {
      std::vector<Operands> inputs(std::min(most, kUsualGpuInputs));
      std::ranges::generate(inputs, [&] { return product_.oracle().draw(random_); });
      product_.run(product_.cases_of(inputs), inputs.size());
      return std::ssize(inputs);
    });
    std::vector<Operands> inputs(kDistinctInputs);
    std::ranges::generate(inputs, [&] { return product_.oracle().draw_uniformly(random_); });
    single_ = product_.cases_of(inputs);
    chained_ = product_.cases_of(inputs, chain());
  }

  cpu::Timing run_checked(size_t operations) override {
    cpu::Timing timing = product_.run(chained_, operations).kernels;
    timing.seconds /= chained_.chain;
    return timing;
  }

  void add_readings(std::vector<Reading>& readings, size_t operations, double /*seconds*/) override {
    const gpu::BatchTime spent = product_.run(single_, operations);
    readings.push_back({kTransferTime,
                        (spent.kernels.seconds + spent.copying_seconds) / static_cast<double>(operations),
                        product_.kernel().origin()});
    readings.insert(readings.end(), product_.exact.begin(), product_.exact.end());
    readings.push_back({"team_lanes", static_cast<double>(product_.variant().lanes), Origin::Static});
    readings.push_back(checks_.reading());
  }

  DeviceProduct product_;
  plugin::Random random_;
  plugin::InputChecks checks_;
  Cases single_;
  Cases chained_;
};

// It has no requirements, since asking the drivers would slow every run on an AVR. `doctor` has those of
// x25519.
class GpuTarget : public plugin::Target {
  std::unique_ptr<plugin::OpenPoint> open(const Point& point, const plugin::OpenOptions& options) override {
    return std::make_unique<DevicePoint>(point, options);
  }

  Json eval(const Point& point, const Json& input) override { return evaluate(point, input, std::nullopt); }
  Json eval_code(const Point& point, const UserCode& code, const Json& input) override {
    return evaluate(point, input, code);
  }

  // Code that does not build is refused before a run is stored. It multiplies by default, unless it only
  // squares.
  Condition inspect_code(const Point& point, const UserCode& code) override {
    const auto is_right_at = [&](const char* operation) {
      const Point trial = overridden(point, {{kThreadsAxis, 1}, {kLanesAxis, 1}, {"operation", operation}});
      try {
        DeviceProduct product(overridden({{"bits", 256}}, trial), code);
        plugin::Random random(1);
        product.run(product.cases_of({product.oracle().draw_uniformly(random)}), 1, false);
        return true;
      } catch (const plugin::WrongResult&) {
        return false;
      } catch (const plugin::Skip&) {
        return true;  // each point will say why
      }
    };
    return {{"operation", {is_right_at("multiply") || !is_right_at("square") ? "multiply" : "square"}}};
  }

  Json evaluate(Point point, const Json& input, const std::optional<UserCode>& code) {
    // Sizes go up by doubling where they are free to, so that few kernels are compiled.
    const bool is_free = !point.contains("bits") && operation_at(point) != Operation::Montgomery;
    Operands operands = operands_in(input, point, kBitStep, kMostGpuBits);
    if (is_free) {
      point["bits"] = static_cast<int64_t>(
          std::bit_ceil<uint64_t>(std::max<int64_t>(plugin::integer_at(point, "bits"), 2 * kLeastGpuBits)));
      operands = operands_in(input, point, kBitStep, kMostGpuBits);
    }
    point[kThreadsAxis] = 32;
    if (code != evaluated_code_) {
      products_.clear();
      evaluated_code_ = code;
    }
    DeviceProduct& product = products_.try_emplace(point, point, code).first->second;
    const Cases cases = product.cases_of({operands});
    product.run(cases, 1, false);
    return {{"result",
             hex_of_integer(cases.results.front())}};  // which the device's has just been found equal to
  }

  std::map<Point, DeviceProduct> products_;  // eval() gets many lines for one point
  std::optional<UserCode> evaluated_code_;
};

}  // namespace

std::unique_ptr<plugin::Target> gpu_target() {
  return std::make_unique<GpuTarget>();
}

}  // namespace mulbench::multiprecision
