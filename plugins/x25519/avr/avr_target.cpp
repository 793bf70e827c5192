#include "plugins/x25519/avr/avr_target.h"

#include <algorithm>

#include "engine/avr/findings.h"
#include "engine/avr/readings.h"
#include "engine/json.h"
#include "engine/plugin/input_checks.h"
#include "engine/plugin/openssl.h"
#include "plugins/x25519/avr/field_checks.h"
#include "plugins/x25519/inputs.h"

namespace mulbench::x25519 {

// The build compiles ladder.c and field.S into each of these.
std::span<const uint8_t> scalar_multiply_elf();
std::span<const uint8_t> field_multiply_elf();

namespace {

constexpr size_t kScalarInputs = 4;  // each takes a third of a second to simulate
constexpr size_t kFieldInputs = 64;
constexpr int64_t kCycleLimit = 1'000'000'000;  // a multiplier in C at -O0 takes a third of this

avr::LinkedFirmware firmware_for(const Point& point, Operation operation,
                                 const std::optional<UserCode>& code) {
  using avr::kernels::Shape;
  if (const std::string& strategy = plugin::name_at(point, kStrategyAxis); strategy != "tuned") {
    throw plugin::Skip(strategy + " does not run on an AVR; use strategy=tuned, and vary multiplier");
  }
  constexpr int kBytes = sizeof(Element);
  std::vector<avr::KernelSlot> slots{{"long_multiply", Shape{avr::kernels::Operation::Multiply, kBytes}}};
  if (operation == Operation::ScalarMultiply) {
    slots.push_back({"long_square", Shape{avr::kernels::Operation::Square, kBytes}});
  }
  return {operation == Operation::ScalarMultiply ? scalar_multiply_elf() : field_multiply_elf(),
          avr::chip_named(kAvrTarget), plugin::name_at(point, kMultiplierAxis), slots, code};
}

class SimulatedPoint : public plugin::OpenPoint {
 public:
  SimulatedPoint(const Point& point, Operation operation, const plugin::OpenOptions& options)
      : point_(point),
        operation_(operation),
        seed_(options.seed),
        program_(point, operation, seed_, options.code),
        flash_(avr::flash_of(program_.firmware().image)),
        inputs_(operation == Operation::ScalarMultiply ? scalar_inputs(kScalarInputs, seed_)
                                                       : field_inputs(kFieldInputs, seed_)),
        checks_(options, std::ssize(inputs_)),
        random_(~seed_),
        findings_(options.keep_directory) {
    findings_.remarks.add(program_.firmware().note);
    if (!options.keep_directory.empty()) {
      program_.firmware().keep(options.keep_directory);
    }
  }

  [[nodiscard]] int input_count() const override { return static_cast<int>(inputs_.size()); }

  [[nodiscard]] Facts environment() const override {
    Facts facts = avr::facts_of(flash_, openssl::version(), MULBENCH_AVR_COMPILER);
    facts.merge(Facts(program_.firmware().facts));
    return facts;
  }

  [[nodiscard]] plugin::Remarks remarks() const override { return findings_.remarks; }

  std::vector<Reading> sample(int index) override {
    const bool is_last = index + 1 == input_count();
    if (index == 0) {
      check_parts();
    } else if (is_last) {
      check_more();
    }
    // With no secret branch, every input takes the way of the first.
    const bool tracks = index == 0 || std::ranges::any_of(leaks_.leaks(), &avr::Leak::is_branch);
    const avr::Profile profile =
        program_
            .run_checked(inputs_.at(index),
                         {.leaks = tracks ? &leaks_ : nullptr, .counts = findings_.counts_for_next_input()})
            .second;
    std::vector<Reading> readings = avr::readings_of(chip_, profile.cycles, flash_.size(), profile.stack);
    avr::add_time(readings, chip_, profile.cycles);
    readings.push_back(
        {"latency", static_cast<double>(profile.cycles) / chip_.clock_hertz(), Origin::Modelled});
    if (is_last) {
      readings.push_back(checks_.reading());
      std::ranges::copy(findings_.conclude(program_.firmware().map, flash_, &leaks_),
                        std::back_inserter(readings));
    }
    return readings;
  }

 private:
  [[nodiscard]] std::unique_ptr<avr::CheckedKernel> checked_product(const avr::Image& image) const {
    return std::make_unique<avr::CheckedKernel>(chip_, image, image.address_of("field_multiply"), Signature{},
                                                field_product(), seed_);
  }

  // A ladder's values are as good as random, so it would never meet a rare carry in one of its parts.
  void check_parts() {
    program_.firmware().check_kernels(seed_);
    if (operation_ == Operation::ScalarMultiply) {
      check_field_routines(chip_, program_.firmware().image, seed_);
      const Point plain = overridden(point_, {{kMultiplierAxis, "comba"}});  // to reach the reduction
      checked_product(firmware_for(plain, Operation::FieldMultiply, std::nullopt).image)->check_as_usual();
    }
  }

  void check_more() {
    if (operation_ == Operation::FieldMultiply) {
      products_ = products_ ? std::move(products_) : checked_product(program_.firmware().image);
      checks_.complete(avr::kUsualInputs, [&](int64_t most) { return products_->check_more(most); });
      return;
    }
    checks_.complete(kScalarInputs, [&](int64_t /*most*/) {
      program_.run_checked(carry_heavy_key_and_point(random_));
      return 1;
    });
  }

  const avr::Chip& chip_ = avr::chip_named(kAvrTarget);
  Point point_;
  Operation operation_;
  uint64_t seed_;
  AvrProgram program_;
  avr::Bytes flash_;
  std::vector<Input> inputs_;
  plugin::InputChecks checks_;
  plugin::Random random_;
  std::unique_ptr<avr::CheckedKernel> products_;
  avr::LeakTracker leaks_{chip_};
  avr::Findings findings_;
};

class AvrTarget : public plugin::Target {
  [[nodiscard]] std::vector<Requirement> requirements() const override {
    return {avr::simulator_requirement()};
  }

  std::unique_ptr<plugin::OpenPoint> open(const Point& point, const plugin::OpenOptions& options) override {
    return std::make_unique<SimulatedPoint>(point, operation_at(point), options);
  }

  Json eval(const Point& point, const Json& input) override {
    return evaluate_with(point, std::nullopt, input);
  }
  Json eval_code(const Point& point, const UserCode& code, const Json& input) override {
    return evaluate_with(point, code, input);
  }

  Condition inspect_code(const Point& /*point*/, const UserCode& code) override {
    return avr::multiplier_limits(code, avr::chip_named(kAvrTarget));
  }

  Json evaluate_with(const Point& point, const std::optional<UserCode>& code, const Json& input) {
    return evaluate(point, input, [&](const Input& operands) {
      return programs_
          .try_emplace({point, code ? code->hash + code->symbol : ""}, point, operation_at(point), 0, code)
          .first->second.run_checked(operands)
          .first;
    });
  }

  std::map<std::pair<Point, std::string>, AvrProgram> programs_;  // eval() gets many lines for one point
};

}  // namespace

AvrProgram::AvrProgram(const Point& point, Operation operation, uint64_t seed,
                       const std::optional<UserCode>& code)
    : operation_(operation),
      is_ours_(!code),
      firmware_(firmware_for(point, operation, code)),
      runner_(avr::chip_named(kAvrTarget), firmware_.image,
              firmware_.image.address_of(operation == Operation::ScalarMultiply ? "scalar_multiply"
                                                                                : "field_multiply"),
              seed) {}

std::pair<Element, avr::Profile> AvrProgram::run_checked(const Input& input,
                                                         const avr::CallOptions& options) {
  const avr::Operands operands{{input.first.begin(), input.first.end()},
                               {input.second.begin(), input.second.end()}};
  const avr::Scene scene = runner_.lay_out(operands, sizeof(Element));
  if (options.leaks != nullptr) {
    options.leaks->clear_marks();
    options.leaks->mark(scene.a.start, scene.a.size);
    options.leaks->mark(scene.b.start, operation_ == Operation::FieldMultiply ? scene.b.size : 0);
  }
  avr::CallOptions patient = options;
  patient.cycle_limit = kCycleLimit;
  const avr::KernelCall call = runner_.run(scene, operands, patient);
  const Element result = element_of(call.result);
  check_result(operation_, input, result);
  if (is_ours_ && runner_.cycles_depend_on_input()) {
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
