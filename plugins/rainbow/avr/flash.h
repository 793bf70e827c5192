// What the chip's flash holds: a program that the build compiled, then an index, then the pieces.
#pragma once

#include <string>

#include "engine/avr/image.h"
#include "plugins/rainbow/pieces.h"

namespace mulbench::rainbow {

// An ELF file.
ByteView program_for(const Variant& variant);

// The program's flash as one segment from address 0, with the index and the pieces written after it.
avr::Image image_with(ByteView program, const Pieces& pieces);

// Intel HEX, as device programmers take it.
std::string intel_hex(ByteView flash);

}  // namespace mulbench::rainbow
