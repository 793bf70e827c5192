// A user's X25519 on the host: (result, scalar, u), as NaCl's crypto_scalarmult.
#pragma once

#include "plugins/x25519/implementation.h"

namespace mulbench::x25519 {

// Throws plugin::Skip for a point that is not a scalar multiplication on `cpu`, and otherwise as
// cpu::HostFunction does.
std::unique_ptr<Implementation> open_own(const Point& point, const UserCode& code);

}  // namespace mulbench::x25519
