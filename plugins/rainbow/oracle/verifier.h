// The oracle: verification straight from the definition.
#pragma once

#include "plugins/rainbow/oracle/parameters.h"

namespace mulbench::rainbow {

// All of these throw std::invalid_argument for a key or a signature of the wrong length, naming the right
// one.
void require_length(const char* name, ByteView bytes, size_t expected);
void require_public_key(const Parameters& parameters, ByteView public_key);

// The value of each public polynomial at x.
Bytes public_map(const Parameters& parameters, ByteView public_key, ByteView x);

bool verify(const Parameters& parameters, ByteView public_key, ByteView message, ByteView signature);

}  // namespace mulbench::rainbow
