// Signing in the plainest way, with every intermediate value kept.
#pragma once

#include "plugins/rainbow/oracle/keys.h"

namespace mulbench::rainbow {

// A layer with its vinegar fixed: linear equations in its oil.
struct LayerSystem {
  std::vector<Bytes> rows;  // each equation's coefficients, then its right-hand side
  Bytes oil;                // the solution, or empty if the system is singular
};

struct Attempt {
  Bytes salt;
  Bytes vinegar;
  Bytes target;                      // the hash of the message and the salt
  Bytes central_target;              // after the inverse of S
  std::vector<LayerSystem> systems;  // up to the first that is singular
};

struct Signing {
  std::vector<Attempt> attempts;  // all but the last met a singular system
  Bytes signature;                // the variables after the inverse of T, then the salt
};

// Attempt a, from 0, reads its salt and then its vinegar from the blocks b = 0, 1, ... of
// SHA-256(noise key || SHA-256(message) || a || b), where a and b are single bytes.
Signing sign(const SecretKey& key, ByteView message);

}  // namespace mulbench::rainbow
