#include "plugins/multiprecision/avr/readings.h"

#include "engine/avr/readings.h"

namespace mulbench::multiprecision {

std::vector<Reading> readings_of(const avr::Profile& profile, const avr::Chip& chip, size_t flash_bytes,
                                 bool input_dependent) {
  const Origin timing = avr::cycles_origin(chip);
  std::vector<Reading> readings = avr::readings_of(chip, profile.cycles, flash_bytes, profile.stack);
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
  add("input_dependent", input_dependent, timing);
  return readings;
}

}  // namespace mulbench::multiprecision
