#include <fmt/core.h>

#include "engine/avr/readings.h"
#include "engine/avr/user_probe.h"
#include "engine/hex.h"
#include "engine/json.h"
#include "plugins/multiprecision/avr/chip_point.h"
#include "plugins/multiprecision/study.h"

namespace mulbench::multiprecision {
namespace {

std::unique_ptr<ChipPoint> chip_point(const Point& point, const plugin::OpenOptions& options) {
  if (8 * shape_at(point).bytes > kMaxAvrBits) {
    throw plugin::Skip(fmt::format("an AVR takes up to {} bits: use fewer, or target=cpu", kMaxAvrBits));
  }
  return options.code ? own_point(point, options) : generated_point(point, options);
}

class AvrTarget : public plugin::Target {
 public:
  explicit AvrTarget(std::vector<Value> default_bits) : default_bits_(std::move(default_bits)) {}

  [[nodiscard]] std::vector<Requirement> requirements() const override {
    return {avr::simulator_requirement()};
  }

  std::unique_ptr<plugin::OpenPoint> open(const Point& point, const plugin::OpenOptions& options) override {
    return chip_point(point, options);
  }

  Json eval(const Point& point, const Json& input) override { return evaluate(point, input, std::nullopt); }
  Json eval_code(const Point& point, const UserCode& code, const Json& input) override {
    return evaluate(point, input, code);
  }

  Json trace(const Point& point, const Json& input) override {
    Point sized = point;
    const Operands operands = operands_in(input, sized, kBitStep, kMaxAvrBits);
    return kernel_at(sized, std::nullopt).trace(operands);
  }

  Condition inspect_code(const Point& point, const UserCode& code) override {
    const avr::Chip* own = avr::chip_for(code);
    avr::UserProbe probe(code, own != nullptr ? *own : avr::chip_named(plugin::name_at(point, kTargetAxis)),
                         modulus_at(point));
    Condition limits = made_for(probe, point, default_bits_);
    if (own != nullptr) {
      limits[kTargetAxis] = {std::string(own->name)};
    }
    return limits;
  }

  // What fails on the simulator never reaches a board.
  std::map<std::string, std::string> sketch(const Point& point, const plugin::OpenOptions& options) override {
    const std::unique_ptr<ChipPoint> opened = chip_point(point, options);
    for (int index = 0; index < opened->input_count(); ++index) {
      opened->sample(index);
    }
    return sketch_files(MultiprecisionStudy().describe(), point, options.seed, opened->for_sketch());
  }

 private:
  Json evaluate(Point point, const Json& input, const std::optional<UserCode>& code) {
    const Operands operands = operands_in(input, point, kBitStep, kMaxAvrBits);
    if (code && input.contains(kModulusAxis) &&
        point.contains(kModulusAxis)) {  // which the code may be made for
      point[kModulusAxis] = "0x" + hex_of_integer(operands.modulus);
    }
    return {{"result", hex_of_integer(kernel_at(point, code).evaluate(operands).result)}};
  }

  ChipPoint& kernel_at(const Point& point, const std::optional<UserCode>& code) {
    if (code != evaluated_code_) {
      kernels_.clear();
      evaluated_code_ = code;
    }
    std::unique_ptr<ChipPoint>& kernel = kernels_[point];
    return kernel ? *kernel : *(kernel = chip_point(point, {.code = code}));
  }

  std::vector<Value> default_bits_;
  // eval() gets many lines for one point, and making a kernel takes far longer than running it.
  std::map<Point, std::unique_ptr<ChipPoint>> kernels_;
  std::optional<UserCode> evaluated_code_;  // that of kernels_
};

}  // namespace

std::unique_ptr<plugin::Target> avr_target(std::vector<Value> default_bits) {
  return std::make_unique<AvrTarget>(std::move(default_bits));
}

}  // namespace mulbench::multiprecision
