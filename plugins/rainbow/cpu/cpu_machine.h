#pragma once

#include <memory>

#include "plugins/rainbow/machine.h"
#include "plugins/rainbow/pieces.h"

namespace mulbench::rainbow {

// The chip's strategies compiled for the host, with OpenSSL's SHA-256.
std::unique_ptr<Machine> cpu_machine(const Variant& variant, const Pieces& pieces);

}  // namespace mulbench::rainbow
