// The inputs of a point, and the checks on what a machine makes of them.
#pragma once

#include "plugins/rainbow/machine.h"
#include "plugins/rainbow/pieces.h"

namespace mulbench::rainbow {

struct KeyPair {
  KeyPair(const Parameters& parameters, ByteView key_seed);

  Bytes seed;
  SecretKey secret;
  Bytes public_key;
};

// Both throw plugin::WrongResult. A signature must pass the plain verifier, and be the plain signer's.
void check_signature(const KeyPair& keys, const Job& done);
void check_verdict(const Parameters& parameters, ByteView public_key, const Job& done);

class Workload {
 public:
  // Messages of 32 bytes that sign at the first attempt, since a rare retry would double a figure. To
  // verify, every second has a bit of its signature changed.
  Workload(const Variant& variant, int64_t seed, size_t size);

  [[nodiscard]] Pieces pieces() const;
  [[nodiscard]] const std::vector<Job>& jobs() const { return jobs_; }
  // Throws plugin::WrongResult.
  void check(size_t index, const Job& done) const;
  // Runs and checks one more message, which may need several attempts. Throws plugin::WrongResult.
  void check_another(Machine& machine);

 private:
  Bytes next_message();

  Variant variant_;
  int64_t seed_;
  int64_t messages_ = 0;
  KeyPair keys_;
  std::vector<Job> jobs_;
  std::vector<Job> answers_;  // which the plain verifier has judged
};

}  // namespace mulbench::rainbow
