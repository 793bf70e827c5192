
#include "engine/fpga_sim/asic.h"
#include "engine/json.h"
#include "plugins/modmul/moduli.h"
#include "plugins/modmul/oracle.h"
#include "plugins/modmul/rtl/core_point.h"
#include "plugins/modmul/rtl/driver.h"
#include "plugins/modmul/strategies.h"
#include "plugins/modmul/study.h"

namespace mulbench::modmul {
namespace {

// A line of eval() or trace(), found fit for the core.
struct Request {
  Request(const Variant& variant, const Point& point, const Json& input) {
    if (!input.contains("modulus") &&
        (!point.contains("modulus") || includes(point, {{"modulus", "random"}}))) {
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

Requirement asic_requirement() {
  try {
    const fpga_sim::AsicTools tools;
    return {"standard cells", true, tools.library() + ", with " + tools.versions()};
  } catch (const plugin::Skip& skip) {
    return {"standard cells", false, skip.what()};
  }
}

class RtlTarget : public plugin::Target {
 public:
  [[nodiscard]] std::vector<Requirement> requirements() const override {
    const std::optional<fpga_sim::Program> yosys = fpga_sim::find_yosys();
    return {plugin::requirement_of(plugin::BackEnd::Rtl, fpga_sim::Simulator::version() + ", built in"),
            {"Yosys", yosys.has_value(),
             yosys ? yosys->version : std::string("for synthesis=on, ") + kYosysRemedy},
            asic_requirement()};
  }

  std::unique_ptr<plugin::OpenPoint> open(const Point& point, const plugin::OpenOptions& options) override {
    return open_core(point, options);
  }

  Json eval(const Point& point, const Json& input) override { return evaluate(point, input, std::nullopt); }
  Json eval_code(const Point& point, const UserCode& code, const Json& input) override {
    return evaluate(point, input, code);
  }

  // A core that does not build is refused before a run is stored.
  Condition inspect_code(const Point& point, const UserCode& code) override {
    const std::unique_ptr<Core> core = Variant(point, code).make_core();
    return {};
  }

  Json trace(const Point& point, const Json& input) override;

 private:
  struct Evaluator {
    Evaluator(const Point& point, const std::optional<UserCode>& code)
        : variant(point, code), core(variant.make_core()), driver(*core) {}

    Variant variant;
    std::unique_ptr<Core> core;
    Driver driver;
  };

  Json evaluate(const Point& point, const Json& input, const std::optional<UserCode>& code) {
    if (code != evaluated_code_) {
      evaluators_.clear();
      evaluated_code_ = code;
    }
    Evaluator& evaluator = evaluators_.try_emplace(point, point, code).first->second;
    const Request request(evaluator.variant, point, input);
    evaluator.driver.load_modulus(request.modulus);
    return {{"result", request.run_checked(evaluator.driver).result.hex()}};
  }

  // eval() gets many lines for one point, and a core skips its set-up while the modulus stays the same.
  std::map<Point, Evaluator> evaluators_;
  std::optional<UserCode> evaluated_code_;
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
