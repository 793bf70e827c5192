// The routines of field.S, each against OpenSSL on inputs full of carries.
#pragma once

#include "engine/avr/checked_kernel.h"

namespace mulbench::x25519 {

// For the firmware's field_multiply().
std::unique_ptr<plugin::Arithmetic> field_product();

// Of the firmware for scalar-multiply. Throws avr::Fault or plugin::WrongResult.
void check_field_routines(const avr::Chip& chip, const avr::Image& image, uint64_t seed);

}  // namespace mulbench::x25519
