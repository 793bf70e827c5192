#include "plugins/multiprecision/avr/chip_point.h"

#include "engine/avr/readings.h"

namespace mulbench::multiprecision {

ChipPoint::ChipPoint(const Point& point, const plugin::OpenOptions& options)
    : chip_(avr::chip_named(plugin::name_at(point, kTargetAxis))),
      shape_(shape_at(point)),
      modulus_(modulus_at(point)),
      findings_(options.keep_directory),
      inputs_(measured_operands(shape_, options.seed, modulus_)),
      checks_(options, std::ssize(inputs_)) {}

avr::KernelCall ChipPoint::evaluate(const Operands& operands) {
  avr::KernelCall call;
  explaining([&] { call = checked().evaluate(operands); });
  return call;
}

std::vector<Reading> ChipPoint::sample(int index) {
  const bool is_last = index + 1 == input_count();
  avr::Profile profile;
  explaining([&] {
    if (is_last) {
      checks_.complete(
          avr::kUsualInputs, [&](int64_t most) { return checked().check_more(most); },
          [&] { return checked().is_searching(); });
    }
    profile = checked().measure(inputs_.at(index), findings_.counts_for_next_input()).profile;
  });

  const Origin timing = avr::cycles_origin(chip_);
  std::vector<Reading> readings = avr::readings_of(chip_, profile.cycles, flash_bytes(), profile.stack);
  readings.insert(readings.begin(), {"body_cycles", static_cast<double>(profile.body_cycles), timing});
  const auto add = [&](const char* metric, auto value, Origin origin = Origin::Simulated) {
    readings.push_back({metric, static_cast<double>(value), origin});
  };
  add("registers", profile.registers);
  add("add_adc", profile.mix.add_adc);
  add("mul", profile.mix.mul);
  add("load", profile.mix.load);
  add("store", profile.mix.store);
  add("move", profile.mix.move);
  add("other_cycles", profile.mix.other_cycles, timing);
  add("input_dependent", checked().runner().cycles_depend_on_input(), timing);
  add_readings(readings, profile);
  most_cycles_ = std::max(most_cycles_, profile.cycles);
  if (is_last) {
    add("time", static_cast<double>(most_cycles_) / chip_.clock_hertz(), Origin::Modelled);
    readings.push_back(checks_.reading());
    const avr::CodeMap map = code_map();
    const std::span<const uint8_t> flash = checked().runner().simulator().flash();
    std::ranges::copy(findings_.conclude(map, flash, &checked().leaks()), std::back_inserter(readings));
    findings_.add_unexercised(map, flash, checked().coverage());
  }
  return readings;
}

}  // namespace mulbench::multiprecision
