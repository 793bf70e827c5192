// A strategy on the host, made ready for one size, so that run() holds nothing but the work.
#pragma once

#include <memory>

#include "engine/cpu/team.h"
#include "engine/plugin/study.h"
#include "plugins/multiprecision/inputs.h"

namespace mulbench::multiprecision {

class Multiplier {
 public:
  virtual ~Multiplier() = default;

  // Brings the operands into the strategy's own form.
  virtual void load(const Operands& operands) = 0;
  // The timed part: the same product, `count` times. A crew of several needs a strategy that was made for it.
  virtual void run(size_t count, const cpu::Crew& crew) = 0;
  // It is then wiped, so that a run that did nothing cannot pass.
  virtual Bytes take_result() = 0;

  virtual Bytes result_for(const Operands& operands) {
    load(operands);
    run(1, {});
    return take_result();
  }

  Facts facts;
};

// Each throws plugin::Skip for an operation that the strategy lacks. `crew_size` is 1 unless threads share a
// product. With `products`, each run adds its word products to that, and is not for timing.
std::unique_ptr<Multiplier> plain_multiplier(const std::string& strategy, Shape shape,
                                             int64_t* products = nullptr);
std::unique_ptr<Multiplier> tuned_multiplier(const std::string& code_path, Shape shape, size_t crew_size);
std::unique_ptr<Multiplier> gmp_multiplier(Shape shape);
std::unique_ptr<Multiplier> openssl_multiplier(Shape shape);

Requirement gmp_requirement();

}  // namespace mulbench::multiprecision
