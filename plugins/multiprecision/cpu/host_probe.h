// Builds and tries a user's product on the host.
#pragma once

#include "engine/cpu/host_call.h"
#include "engine/plugin/code_probe.h"
#include "plugins/multiprecision/cpu/multiplier.h"

namespace mulbench::multiprecision {

class HostProbe : public plugin::CodeProbe {
 public:
  HostProbe(const UserCode& code, const Bytes& modulus);

  // Throws plugin::Skip if the code is made for another point. Its result_for() throws cpu::HostFault.
  std::unique_ptr<Multiplier> multiplier_for(Shape shape);
  [[nodiscard]] const cpu::HostFunction& function_for(Shape shape) { return *built_for(shape).function; }

 private:
  std::string refusal_of(Shape shape) override { return built_for(shape).refusal; }
  Trial try_call(Shape shape, const Signature& signature, const Operands& operands, size_t told_bytes,
                 bool guess) override;

  struct Built {
    std::shared_ptr<const cpu::HostFunction> function;
    std::string refusal;
  };
  const Built& built_for(Shape shape);

  std::map<Shape, Built> built_;
};

}  // namespace mulbench::multiprecision
