// Joins Verilator's models to the Core interface.
#include <algorithm>

#include <ChoeShinModel.h>
#include <InterleavedModel.h>
#include <Montgomery16Model.h>
#include <Montgomery24Model.h>
#include <Montgomery32Model.h>
#include <Montgomery40Model.h>
#include <Montgomery48Model.h>
#include <Montgomery56Model.h>
#include <Montgomery64Model.h>
#include <Montgomery8Model.h>
#include <TunedModel.h>

#include "engine/fpga_sim/verilated_simulator.h"
#include "plugins/modmul/core.h"

namespace mulbench::modmul {
namespace {

// A packed struct has its first member in the highest bits.
Activity activity_of(unsigned status) {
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
                    .result_valid = ports.result_valid_o != 0,
                    .activity = activity_of(ports.status_o)};
    std::copy_n(ports.result_o.data(), outputs.result.words.size(), outputs.result.words.begin());
    simulator_.tick();
    return outputs;
  }

  fpga_sim::Simulator& simulator() override { return simulator_; }

 private:
  fpga_sim::VerilatedSimulator<Model> simulator_;
};

template <typename Model>
std::unique_ptr<Core> make() {
  return std::unique_ptr<Core>(new VerilatedCore<Model>);
}

}  // namespace

std::unique_ptr<Core> choe_shin_core() {
  return make<ChoeShinModel>();
}

std::unique_ptr<Core> tuned_core() {
  return make<TunedModel>();
}

std::unique_ptr<Core> interleaved_core() {
  return make<InterleavedModel>();
}

std::unique_ptr<Core> montgomery_core(int word_bits) {
  constexpr std::array kMakers{make<Montgomery8Model>,  make<Montgomery16Model>, make<Montgomery24Model>,
                               make<Montgomery32Model>, make<Montgomery40Model>, make<Montgomery48Model>,
                               make<Montgomery56Model>, make<Montgomery64Model>};
  static_assert(kMakers.size() == kMaxWordBits / kWordStep);
  return kMakers.at(word_bits / kWordStep - 1)();
}

}  // namespace mulbench::modmul
