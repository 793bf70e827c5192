#include "plugins/multiprecision/readings.h"

namespace mulbench::multiprecision {

std::vector<Reading> readings_of(const avr::Profile& profile, const avr::Chip& chip, size_t flash_bytes,
                                 bool input_dependent) {
  const Origin timing = chip.xmega ? Origin::Modelled : Origin::Simulated;
  std::vector<Reading> readings;
  const auto add = [&](const char* metric, auto value, Origin origin = Origin::Simulated) {
    readings.push_back({metric, static_cast<double>(value), origin});
  };
  add("body_cycles", profile.body_cycles, timing);
  add("cycles", profile.cycles, timing);
  add("flash", flash_bytes, Origin::Static);
  add("stack", profile.stack);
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
