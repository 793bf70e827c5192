#include <fmt/core.h>

#include "engine/fpga_sim/synthesis.h"
#include "engine/json.h"
#include "engine/plugin/input_checks.h"
#include "engine/plugin/openssl.h"
#include "plugins/modmul/inputs.h"
#include "plugins/modmul/moduli.h"
#include "plugins/modmul/oracle.h"
#include "plugins/modmul/rtl/driver.h"
#include "plugins/modmul/rtl/waveform.h"
#include "plugins/modmul/study.h"

namespace mulbench::modmul {
namespace {

constexpr const char* kYosysRemedy = "install the package yosys";
constexpr std::chrono::seconds kProgressInterval{1};

// One sample for each pair of operands. The first also counts the set-up and a stream of all the pairs.
// Synthesis is one more sample, so it runs only for a core whose every result was right.
class CorePoint : public plugin::OpenPoint {
 public:
  CorePoint(const Point& point, const plugin::OpenOptions& options)
      : variant_(point),
        modulus_(modulus_from(plugin::name_at(point, "modulus"))),
        clock_hertz_(1e6 * static_cast<double>(plugin::integer_at(point, "clock_mhz"))),
        inputs_(test_operands(modulus_, options.seed)),
        random_(~options.seed),
        checks_(options, std::ssize(inputs_)),
        core_(variant_.make_core()),
        driver_(*core_) {
    if (const std::string objection = variant_.objection_to(modulus_); !objection.empty()) {
      throw plugin::Skip(objection);
    }
    if (plugin::name_at(point, "synthesis") == "on") {
      yosys_ = fpga_sim::find_yosys();
      if (!yosys_) {
        throw plugin::Skip(fmt::format(
            "synthesis needs Yosys, and none on PATH runs: {}, or use synthesis=off", kYosysRemedy));
      }
    }
    if (!options.keep_directory.empty()) {
      keep_files(variant_, modulus_, inputs_, clock_hertz_, options.keep_directory);
    }
  }

  [[nodiscard]] int input_count() const override {
    return static_cast<int>(inputs_.size()) + (yosys_ ? 1 : 0);
  }

  [[nodiscard]] Facts environment() const override {
    Facts facts{{"simulator", fpga_sim::Simulator::version()},
                {"oracle", openssl::version()},
                {"code_hash", variant_.design().hash()}};
    if (yosys_) {
      facts["synthesis"] = yosys_->version + ", synth_xilinx for Virtex-6";
    }
    return facts;
  }

  std::vector<Reading> sample(int index) override {
    if (yosys_ && index == std::ssize(inputs_)) {
      return area_readings();
    }
    const SetUp set_up = driver_.load_modulus(modulus_);
    const Product product = driver_.multiply(inputs_.at(index));
    check_product(inputs_[index], modulus_, product.result);

    std::vector<Reading> readings{counted("cycles", product.cycles),
                                  counted("multiply_cycles", product.multiply_cycles),
                                  counted("reduce_cycles", product.cycles - product.multiply_cycles),
                                  {"latency", product.cycles / clock_hertz_, Origin::Modelled}};
    if (index == 0) {
      readings.push_back(counted("setup_cycles", set_up.cycles));
      readings.push_back(counted("setup_iterations", set_up.iterations));
      add_stream_readings(readings);
    }
    if (index + 1 == std::ssize(inputs_)) {
      check_more(product.cycles);
      readings.push_back(checks_.reading());
    }
    return readings;
  }

 private:
  static Reading counted(const char* metric, double value) { return {metric, value, Origin::Simulated}; }

  // The quick cores are those with estimates and corrections that few inputs reach.
  void check_more(int cycles_of_one) {
    constexpr int kCheckedCycles = 2400;
    checks_.complete(std::ssize(inputs_) + kCheckedCycles / (cycles_of_one + 2), [&](int64_t /*most*/) {
      const Operands operands = random_operands(modulus_, random_);
      check_product(operands, modulus_, driver_.multiply(operands).result);
      return 1;
    });
  }

  void add_stream_readings(std::vector<Reading>& readings) {
    const Stream stream = driver_.stream(inputs_);
    for (size_t pair = 0; pair < inputs_.size(); ++pair) {
      check_product(inputs_[pair], modulus_, stream.results[pair]);
    }
    readings.push_back(counted("cycles_per_result", stream.cycles_per_result));
    if (variant_.strategy().has_multiplier) {
      readings.push_back(counted("multiplier_utilisation", 100 * stream.multiplier_share));
    }
    readings.push_back({"throughput", clock_hertz_ / stream.cycles_per_result, Origin::Modelled});
    readings.push_back({"time", stream.cycles_per_result / clock_hertz_, Origin::Modelled});
  }

  std::vector<Reading> area_readings() {
    if (!synthesis_) {
      synthesis_.emplace(*yosys_, variant_.design(), cache_directory() / "synthesis");
    }
    const std::optional<fpga_sim::Area> area = synthesis_->wait(kProgressInterval);
    if (!area) {
      throw plugin::Busy(synthesis_->progress());
    }
    const auto reported = [](const char* metric, int64_t value) {
      return Reading{metric, static_cast<double>(value), Origin::Static};
    };
    return {reported("luts", area->luts), reported("flip_flops", area->flip_flops),
            reported("dsps", area->dsps), reported("logic_depth", area->logic_depth)};
  }

  Variant variant_;
  Integer modulus_;
  double clock_hertz_;
  std::vector<Operands> inputs_;
  std::mt19937_64 random_;
  plugin::InputChecks checks_;
  std::unique_ptr<Core> core_;
  Driver driver_;
  std::optional<fpga_sim::Yosys> yosys_;
  std::optional<fpga_sim::Synthesis> synthesis_;
};

// A line of eval() or trace(), found fit for the core.
struct Request {
  Request(const Variant& variant, const Point& point, const Json& input) {
    if (!input.contains("modulus") && !point.contains("modulus")) {
      throw std::invalid_argument(
          "the line needs \"modulus\", unless the command names one, as in modulus=p256");
    }
    modulus = input.contains("modulus") ? plugin::operand_in(input, "modulus", modulus_from)
                                        : modulus_from(plugin::name_at(point, "modulus"));
    if (const std::string objection = variant.objection_to(modulus); !objection.empty()) {
      throw std::invalid_argument(objection);
    }
    const auto residue = [&](std::string_view text) {
      const Integer operand = Integer::from_hex(text);
      if (operand >= modulus) {
        throw std::invalid_argument("is out of range: it must be less than the modulus");
      }
      return operand;
    };
    operands = {plugin::operand_in(input, "a", residue), plugin::operand_in(input, "b", residue)};
  }

  Product run_checked(Driver& driver) const {
    const Product product = driver.multiply(operands);
    check_product(operands, modulus, product.result);
    return product;
  }

  Integer modulus;
  Operands operands;
};

Json step_of(const Strategy& strategy, const Inputs& inputs, const Outputs& outputs) {
  const auto names_of_high = [](std::initializer_list<std::pair<const char*, bool>> signals) {
    Json names = Json::array();
    for (const auto& [name, is_high] : signals) {
      if (is_high) {
        names.push_back(name);
      }
    }
    return names;
  };
  const Activity& activity = outputs.activity;
  return {{"state", strategy.states.at(activity.state)},
          {"blocks", names_of_high({{"multiplier", activity.multiplier},
                                    {"adder", activity.adder},
                                    {"side_adder", activity.side_adder},
                                    {"corrector", activity.corrector}})},
          {"signals", names_of_high({{"modulus_valid", inputs.modulus_valid},
                                     {"modulus_ready", outputs.modulus_ready},
                                     {"operand_valid", inputs.operand_valid},
                                     {"operand_ready", outputs.operand_ready},
                                     {"result_valid", outputs.result_valid},
                                     {"result_ready", inputs.result_ready}})}};
}

class RtlTarget : public plugin::Target {
 public:
  [[nodiscard]] std::vector<Requirement> requirements() const override {
    const std::optional<fpga_sim::Yosys> yosys = fpga_sim::find_yosys();
    return {plugin::requirement_of(plugin::BackEnd::Rtl, fpga_sim::Simulator::version() + ", built in"),
            {"Yosys", yosys.has_value(),
             yosys ? yosys->version : std::string("for synthesis=on, ") + kYosysRemedy}};
  }

  std::unique_ptr<plugin::OpenPoint> open(const Point& point, const plugin::OpenOptions& options) override {
    return std::make_unique<CorePoint>(point, options);
  }

  Json eval(const Point& point, const Json& input) override {
    const Variant variant(point);
    const Request request(variant, point, input);
    Driver& driver = evaluators_.try_emplace(point, variant).first->second.driver;
    driver.load_modulus(request.modulus);
    return {{"result", request.run_checked(driver).result.hex()}};
  }

  Json trace(const Point& point, const Json& input) override;

 private:
  struct Evaluator {
    explicit Evaluator(const Variant& variant) : core(variant.make_core()), driver(*core) {}

    std::unique_ptr<Core> core;
    Driver driver;
  };

  // eval() gets many lines for one point, and a core skips its set-up while the modulus stays the same.
  std::map<Point, Evaluator> evaluators_;
};

Json RtlTarget::trace(const Point& point, const Json& input) {
  const Variant variant(point);
  const Request request(variant, point, input);
  const std::unique_ptr<Core> core = variant.make_core();
  Json steps = Json::array();
  Driver driver(*core, [&](const Inputs& inputs, const Outputs& outputs) {
    steps.push_back(step_of(variant.strategy(), inputs, outputs));
  });
  const SetUp set_up = driver.load_modulus(request.modulus);
  const Json setup_steps = std::exchange(steps, Json::array());
  const Product product = request.run_checked(driver);
  return {{"result", product.result.hex()},
          {"cycles", product.cycles},
          {"steps", steps},
          {"setup_cycles", set_up.cycles},
          {"setup_steps", setup_steps}};
}

}  // namespace

std::unique_ptr<plugin::Target> rtl_target() {
  return std::make_unique<RtlTarget>();
}

}  // namespace mulbench::modmul
