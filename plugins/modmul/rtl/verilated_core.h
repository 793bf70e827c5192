// Joins one of Verilator's models to the Core interface. Cores that are built on demand compile it too.
#pragma once

#include <algorithm>

#include "engine/fpga_sim/verilated_simulator.h"
#include "plugins/modmul/core.h"

namespace mulbench::modmul {

// A packed struct has its first member in the highest bits.
inline Activity activity_of(unsigned status) {
  const auto bit = [status](int at) { return (status >> at & 1) != 0; };
  return {static_cast<int>(status >> 6), bit(5), bit(4), bit(3), bit(2), bit(1), bit(0)};
}

template <typename Model>
class VerilatedCore final : public Core {
 public:
  Outputs cycle(const Inputs& inputs) override {
    Model& ports = simulator_.ports();
    ports.rst_ni = !inputs.reset;
    ports.modulus_valid_i = inputs.modulus_valid;
    ports.operand_valid_i = inputs.operand_valid;
    ports.result_ready_i = inputs.result_ready;
    std::ranges::copy(inputs.modulus.words, ports.modulus_i.data());
    std::ranges::copy(inputs.operands.a.words, ports.a_i.data());
    std::ranges::copy(inputs.operands.b.words, ports.b_i.data());
    simulator_.settle();

    Outputs outputs{.modulus_ready = ports.modulus_ready_o != 0,
                    .operand_ready = ports.operand_ready_o != 0,
                    .result_valid = ports.result_valid_o != 0};
    if constexpr (kHasStatus) {
      outputs.activity = activity_of(ports.status_o);
    }
    std::copy_n(ports.result_o.data(), outputs.result.words.size(), outputs.result.words.begin());
    simulator_.tick();
    return outputs;
  }

  fpga_sim::Simulator& simulator() override { return simulator_; }
  [[nodiscard]] bool has_status() const override { return kHasStatus; }

 private:
  static constexpr bool kHasStatus = requires(Model& ports) { ports.status_o; };

  fpga_sim::VerilatedSimulator<Model> simulator_;
};

}  // namespace mulbench::modmul
