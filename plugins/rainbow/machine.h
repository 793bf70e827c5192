#pragma once

#include "engine/result.h"
#include "plugins/rainbow/oracle/parameters.h"

namespace mulbench::rainbow {

// One message to sign or to verify.
struct Job {
  Bytes message;
  Bytes signature;         // always of the right length; signing overwrites it
  bool succeeded = false;  // a signature was made, or is valid
};

// A strategy on a target, with its key in place.
class Machine {
 public:
  virtual ~Machine() = default;
  virtual void run(Job& job) = 0;
  [[nodiscard]] virtual Facts environment() const = 0;
};

}  // namespace mulbench::rainbow
