#include "plugins/modmul/rtl/driver.h"

#include <fmt/core.h>

namespace mulbench::modmul {
namespace {

[[noreturn]] void give_up(const char* event) {
  throw CycleLimitReached(
      fmt::format("the core did not {} within the limit of {} cycles", event, kCycleLimit));
}

}  // namespace

Driver::Driver(Core& core, Observer observer) : core_(core), observer_(std::move(observer)) {
  core_.cycle({.reset = true});
}

SetUp Driver::load_modulus(const Integer& modulus) {
  inputs_.modulus = modulus;
  inputs_.modulus_valid = true;
  wait_for(&Outputs::modulus_ready, "take the modulus (modulus_ready_o)");
  inputs_.modulus_valid = false;

  SetUp set_up;
  wait_for(&Outputs::operand_ready, "finish its set-up (operand_ready_o)", [&](const Activity& activity) {
    ++set_up.cycles;
    set_up.iterations += activity.iterating ? 1 : 0;
  });
  return set_up;
}

Product Driver::multiply(const Operands& operands) {
  inputs_.operands = operands;
  inputs_.operand_valid = true;
  wait_for(&Outputs::operand_ready, "take the operands (operand_ready_o)");
  inputs_.operand_valid = false;

  Product product;
  const auto count = [&](const Activity& activity) {
    ++product.cycles;
    product.multiply_cycles += activity.multiplying ? 1 : 0;
  };
  product.result = wait_for(&Outputs::result_valid, "give a result (result_valid_o)", count).result;
  return product;
}

Stream Driver::stream(std::span<const Operands> all) {
  Stream stream;
  int64_t cycles = 0;
  int64_t multiplier_cycles = 0;
  size_t sent = 0;
  for (int waited = 0; stream.results.size() < all.size(); ++waited) {
    if (waited > kCycleLimit) {
      give_up("give a result (result_valid_o)");
    }
    inputs_.operand_valid = sent < all.size();
    if (inputs_.operand_valid) {
      inputs_.operands = all[sent];
    }
    const Outputs outputs = cycle();
    sent += inputs_.operand_valid && outputs.operand_ready ? 1 : 0;
    if (!stream.results.empty() && stream.results.size() + 1 < all.size()) {
      ++cycles;
      multiplier_cycles += outputs.activity.multiplier ? 1 : 0;
    }
    if (outputs.result_valid) {
      stream.results.push_back(outputs.result);
      waited = 0;
    }
  }
  inputs_.operand_valid = false;
  stream.cycles_per_result = static_cast<double>(cycles) / static_cast<double>(all.size() - 2);
  stream.multiplier_share = static_cast<double>(multiplier_cycles) / static_cast<double>(cycles);
  return stream;
}

Outputs Driver::cycle() {
  const Outputs outputs = core_.cycle(inputs_);
  if (observer_) {
    observer_(inputs_, outputs);
  }
  return outputs;
}

Outputs Driver::wait_for(bool Outputs::* signal, const char* event,
                         const std::function<void(const Activity&)>& each) {
  for (int waited = 0; waited <= kCycleLimit; ++waited) {
    const Outputs outputs = cycle();
    if (outputs.*signal) {
      return outputs;
    }
    if (each) {
      each(outputs.activity);
    }
  }
  give_up(event);
}

}  // namespace mulbench::modmul
