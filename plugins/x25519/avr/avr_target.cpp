#include "plugins/x25519/avr/avr_target.h"

#include <algorithm>

#include "engine/avr/readings.h"
#include "engine/files.h"
#include "engine/json.h"
#include "engine/plugin/openssl.h"
#include "plugins/x25519/inputs.h"

namespace mulbench::x25519 {

// The build compiles ladder.c and field.S into each of these.
std::span<const uint8_t> scalar_multiply_elf();
std::span<const uint8_t> field_multiply_elf();

namespace {

constexpr size_t kScalarInputs = 4;  // each takes a third of a second to simulate
constexpr size_t kFieldInputs = 64;

avr::LinkedFirmware firmware_for(const Point& point, Operation operation) {
  using avr::kernels::Shape;
  if (const std::string& strategy = plugin::name_at(point, kStrategyAxis); strategy != "tuned") {
    throw plugin::Skip(strategy + " does not run on an AVR; use strategy=tuned, and vary multiplier");
  }
  constexpr int kBytes = sizeof(Element);
  std::vector<avr::KernelSlot> slots{{"long_multiply", Shape{avr::kernels::Operation::Multiply, kBytes}}};
  if (operation == Operation::ScalarMultiply) {
    slots.push_back({"long_square", Shape{avr::kernels::Operation::Square, kBytes}});
  }
  return avr::link_kernels(
      avr::parse_elf(operation == Operation::ScalarMultiply ? scalar_multiply_elf() : field_multiply_elf()),
      avr::chip_named(kAvrTarget), plugin::name_at(point, avr::kMultiplierAxis), slots);
}

class SimulatedPoint : public plugin::OpenPoint {
 public:
  SimulatedPoint(const Point& point, Operation operation, const plugin::OpenOptions& options)
      : program_(point, operation, options.seed),
        flash_(avr::flash_of(program_.firmware().image)),
        inputs_(operation == Operation::ScalarMultiply ? scalar_inputs(kScalarInputs, options.seed)
                                                       : field_inputs(kFieldInputs, options.seed)) {
    if (!options.keep_directory.empty()) {
      write_file(options.keep_directory / "flash.bin", std::string(flash_.begin(), flash_.end()));
      for (const auto& [name, listing] : program_.firmware().listings) {
        write_file(options.keep_directory / name, listing);
      }
    }
  }

  [[nodiscard]] int input_count() const override { return static_cast<int>(inputs_.size()); }

  [[nodiscard]] Facts environment() const override {
    return avr::facts_of(flash_, openssl::version(), MULBENCH_AVR_COMPILER);
  }

  std::vector<Reading> sample(int index) override {
    const avr::Profile profile = program_.run_checked(inputs_.at(index)).second;
    const avr::Chip& chip = avr::chip_named(kAvrTarget);
    std::vector<Reading> readings = avr::readings_of(chip, profile.cycles, flash_.size(), profile.stack);
    avr::add_time(readings, chip, profile.cycles);
    readings.push_back(
        {"latency", static_cast<double>(profile.cycles) / chip.clock_hertz(), Origin::Modelled});
    return readings;
  }

 private:
  AvrProgram program_;
  avr::Bytes flash_;
  std::vector<Input> inputs_;
};

class AvrTarget : public plugin::Target {
  [[nodiscard]] std::vector<Requirement> requirements() const override {
    return {avr::simulator_requirement()};
  }

  std::unique_ptr<plugin::OpenPoint> open(const Point& point, const plugin::OpenOptions& options) override {
    return std::make_unique<SimulatedPoint>(point, operation_at(point), options);
  }

  Json eval(const Point& point, const Json& input) override {
    return evaluate(point, input, [&](const Input& operands) {
      return programs_.try_emplace(point, point, operation_at(point), 0)
          .first->second.run_checked(operands)
          .first;
    });
  }

  std::map<Point, AvrProgram> programs_;  // eval() gets many lines for one point
};

}  // namespace

AvrProgram::AvrProgram(const Point& point, Operation operation, uint64_t seed)
    : operation_(operation),
      firmware_(firmware_for(point, operation)),
      runner_(avr::chip_named(kAvrTarget), firmware_.image,
              firmware_.image.address_of(operation == Operation::ScalarMultiply ? "scalar_multiply"
                                                                                : "field_multiply"),
              seed) {}

std::pair<Element, avr::Profile> AvrProgram::run_checked(const Input& input) {
  Element result{};
  const avr::KernelCall call = runner_.run({input.first.begin(), input.first.end()},
                                           {input.second.begin(), input.second.end()}, result.size());
  std::ranges::copy(call.result, result.begin());
  check_result(operation_, input, result);
  if (runner_.cycles_depend_on_input()) {
    const Notation notation = notation_of(operation_);
    throw plugin::WrongResult(
        "the cycles depend on the input",
        {{notation.first, notation.format(input.first)}, {notation.second, notation.format(input.second)}});
  }
  return {result, call.profile};
}

std::unique_ptr<plugin::Target> avr_target() {
  return std::make_unique<AvrTarget>();
}

}  // namespace mulbench::x25519
