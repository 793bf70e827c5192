// The primes of standard curves, by name.
#pragma once

#include "engine/plugin/operands.h"

namespace mulbench::plugin {

struct NamedPrime {
  std::string name;
  std::string summary;
  int bits = 0;
  std::string source;  // OpenSSL's name for the curve, or else the prime in hex
};

const std::vector<NamedPrime>& named_primes();

// From a name or from hex, with no high zero bytes. Throws std::invalid_argument, with a message that reads
// on from "modulus".
Bytes modulus_named(std::string_view text);

}  // namespace mulbench::plugin
