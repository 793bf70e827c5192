#include "engine/avr/chip.h"

#include <algorithm>
#include <array>
#include <stdexcept>
#include <string>

namespace mulbench::avr {
namespace {

constexpr std::array kChips{
    Chip{"atmega128", "128 KB of flash, 4 KB of RAM", 0x20000, 0x100, 0x10ff},
    Chip{"atmega328p", "32 KB of flash, 2 KB of RAM (Arduino Uno)", 0x8000, 0x100, 0x8ff},
    Chip{"atmega2560", "256 KB of flash, 8 KB of RAM (Arduino Mega)", 0x40000, 0x200, 0x21ff},
    Chip{"atxmega256a3bu", "264 KB of flash, 16 KB of RAM; cycles are modelled from the manual", 0x42000,
         0x2000, 0x5fff, true},
};

}  // namespace

// The processor's own registers and the general-purpose ones hold what was written, as memory does.
bool Chip::is_peripheral(int address) const {
  const int port = address - kIoStart;
  const bool general =
      xmega ? port < 16 : name != "atmega128" && (port == 0x1e || port == 0x2a || port == 0x2b);
  const bool processors = port >= (xmega ? 0x38 : kIoRampz) && port <= kIoSreg;
  return port >= 0 && address < ram_start && !general && !processors;
}

std::span<const Chip> chips() {
  return kChips;
}

const Chip& chip_named(std::string_view name) {
  const auto* found = std::ranges::find(kChips, name, &Chip::name);
  if (found == kChips.end()) {
    throw std::invalid_argument("unknown AVR chip '" + std::string(name) + "'");
  }
  return *found;
}

}  // namespace mulbench::avr
