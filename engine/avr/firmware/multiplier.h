// Puts generated multiply and square kernels into compiled firmware, so that one program can be measured
// with each way of multiplying.
#pragma once

#include "engine/avr/image.h"
#include "engine/avr/kernels/kernels.h"
#include "engine/description.h"

namespace mulbench::avr {

inline constexpr const char* kMultiplierAxis = "multiplier";

// Its default is `tuned`.
Axis multiplier_axis(Condition applies_when);

// A symbol that the firmware made with kernel_slot.inc.
struct KernelSlot {
  std::string symbol;
  kernels::Shape shape;
};

struct LinkedFirmware {
  Image image;
  Facts listings;  // of the kernels, by file name
};

// Appends the kernels to the flash. Throws plugin::Skip if they do not fit.
LinkedFirmware link_kernels(Image firmware, const Chip& chip, const std::string& multiplier,
                            const std::vector<KernelSlot>& slots);

}  // namespace mulbench::avr
