// What a point asks for.
#pragma once

#include <array>

#include "engine/point.h"
#include "plugins/rainbow/kernels/shape.h"
#include "plugins/rainbow/oracle/parameters.h"

namespace mulbench::rainbow {

inline constexpr const char* kChip = "atxmega256a3bu";

// The paper's Table 2. Flash includes the boot section.
struct Capacity {
  const char* metric;
  const char* chip;
  size_t flash;
  size_t sram;
};
inline constexpr std::array kCapacities{Capacity{"fits_atmega328p", "ATmega328P", 32768, 2048},
                                        Capacity{"fits_atmega128", "ATmega128", 131072, 4096},
                                        Capacity{"fits_atxmega128a1", "ATxmega128A1", 139264, 8192},
                                        Capacity{"fits_atxmega256a3", "ATxmega256A3", 270336, 16384}};
inline constexpr size_t kChipFlash = kCapacities.back().flash;

enum class Work : uint8_t { FlashRead, Ram, Logic, Shift, Arithmetic, Move, Control };
inline constexpr std::array kWorkMetrics{"flash_read_cycles", "ram_cycles",  "logic_cycles",  "shift_cycles",
                                         "arithmetic_cycles", "move_cycles", "control_cycles"};

// CMakeLists.txt compiles an image for each of these.
inline constexpr Parameters kIc{40, 24, 24};
inline constexpr Parameters kSmall{12, 8, 8};

enum class Strategy : uint8_t { Subfield, FullTable, LogTable, Tuned };

// In the order of the enumerations.
inline constexpr std::array kStrategyNames{"subfield", "full-table", "log-table", "tuned"};
inline constexpr std::array kLayoutNames{"triangular", "packed", "by-monomial"};

struct Variant {
  bool signs = true;
  Strategy strategy = Strategy::Tuned;
  Parameters parameters = kIc;
  kernels::Layout layout = kernels::Layout::ByMonomial;
};

Variant variant_at(const Point& point);

}  // namespace mulbench::rainbow
