#include "engine/avr/readings.h"

#include <algorithm>

#include "engine/avr/simulator.h"
#include "engine/plugin/back_ends.h"
#include "engine/support/sha256.h"

namespace mulbench::avr {

Origin cycles_origin(const Chip& chip) {
  return chip.xmega ? Origin::Modelled : Origin::Simulated;
}

std::vector<Reading> readings_of(const Chip& chip, int64_t cycles, size_t flash_bytes, int stack_bytes) {
  return {{"cycles", static_cast<double>(cycles), cycles_origin(chip)},
          {"flash", static_cast<double>(flash_bytes), Origin::Static},
          {"stack", static_cast<double>(stack_bytes), Origin::Simulated}};
}

void add_time(std::vector<Reading>& readings, const Chip& chip, int64_t cycles) {
  const double seconds = static_cast<double>(cycles) / chip.clock_hertz();
  readings.insert(readings.end(),
                  {{"time", seconds, Origin::Modelled}, {"throughput", 1 / seconds, Origin::Modelled}});
}

Bytes flash_of(const Image& image) {
  Bytes flash;
  for (const Segment& segment : image.flash) {
    flash.resize(std::max(flash.size(), segment.address + segment.bytes.size()), 0xff);
    std::ranges::copy(segment.bytes, flash.begin() + segment.address);
  }
  return flash;
}

Facts facts_of(std::span<const uint8_t> code, const std::string& oracle, const std::string& compiler) {
  Facts facts{{"simulator", Simulator::version()}, {"oracle", oracle}, {kCodeHashFact, sha256_hex(code)}};
  if (!compiler.empty()) {
    facts["compiler"] = compiler;
  }
  return facts;
}

Requirement simulator_requirement() {
  return plugin::requirement_of(plugin::BackEnd::Avr, Simulator::version());
}

}  // namespace mulbench::avr
