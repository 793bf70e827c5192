#include "plugins/multiprecision/cpu/host_probe.h"

#include <algorithm>
#include <array>

#include "plugins/multiprecision/study.h"

namespace mulbench::multiprecision {

namespace {

std::vector<int> probed_sizes() {
  std::vector<int> sizes;
  for (int bits = kBitStep; bits <= kMaxAvrBits; bits += kBitStep) {
    sizes.push_back(bits / 8);
  }
  sizes.insert(sizes.end(), {192, 256, 384, 512, 768, 1024});
  return sizes;
}

// Ten times what a product byte by byte takes without optimisation.
double seconds_for(size_t bytes) {
  return 5e-8 * static_cast<double>(bytes * bytes);
}

cpu::HostCall call_of(std::shared_ptr<const cpu::HostFunction> function, const Signature& signature,
                      size_t operand_bytes, size_t result_bytes, size_t told_bytes, bool b_is_a) {
  const std::array<cpu::HostParameter, 5> given{{{"result", result_bytes},
                                                 {"a", operand_bytes},
                                                 {b_is_a ? "a" : "b", operand_bytes},
                                                 {"modulus", operand_bytes},
                                                 {"inverse"}}};
  std::vector<cpu::HostParameter> parameters;
  parameters.reserve(signature.arguments.size());
  for (const Argument argument : signature.arguments) {
    parameters.push_back(argument < Argument::ByteCount
                             ? given.at(static_cast<size_t>(argument))
                             : cpu::HostParameter{"count", 0, signature.count_for(argument, told_bytes)});
  }
  return {std::move(function), parameters};
}

void pass(cpu::HostCall& call, const Operands& operands) {
  call.set("a", operands.a);
  call.set("b", operands.b);
  call.set("modulus", operands.modulus);
  call.set_number("inverse", Signature::inverse_of(operands.modulus));
}

class OwnMultiplier : public Multiplier {
 public:
  explicit OwnMultiplier(cpu::HostCall call) : call_(std::move(call)) {}

  void load(const Operands& operands) override { pass(call_, operands); }
  void run(size_t count, const cpu::Crew& /*crew*/) override { call_.run(count); }
  Bytes take_result() override { return call_.take_result(); }

  Bytes result_for(const Operands& operands) override {
    load(operands);
    return call_.run_watched(2 + seconds_for(operands.a.size()));
  }

 private:
  cpu::HostCall call_;
};

}  // namespace

HostProbe::HostProbe(const UserCode& code, const Bytes& modulus)
    : CodeProbe(code, probed_sizes(), sizeof(uint64_t), modulus) {}

const HostProbe::Built& HostProbe::built_for(Shape shape) {
  for (const auto& [other, built] : built_) {
    if (other == shape || (built.function && !built.function->depends_on_macros())) {
      return built;
    }
  }
  try {
    auto function = std::make_shared<cpu::HostFunction>(code(), plugin::macros_for(shape));
    return built_[shape] = {std::move(function), {}};
  } catch (const Declined& declined) {
    return built_[shape] = {nullptr, declined.what()};
  }
}

// There is no simulator to watch it. A byte was written if it changes from either of two fillings, and b was
// read if another b gives another result.
plugin::CodeProbe::Trial HostProbe::try_call(Shape shape, const Signature& signature,
                                             const Operands& operands, size_t told_bytes, bool /*guess*/) {
  const size_t room = operands.a.size();
  cpu::HostCall call = call_of(built_for(shape).function, signature, room, 2 * room, told_bytes, false);
  Trial trial;
  const auto run_on = [&](const Operands& input, uint8_t filling) {
    pass(call, input);
    std::ranges::fill(call.result(), filling);
    Bytes result = call.run_watched(0.1 + seconds_for(told_bytes));
    const auto last =
        std::ranges::find_if(result.rbegin(), result.rend(), [&](uint8_t byte) { return byte != filling; });
    trial.extent = std::max<size_t>(trial.extent, result.rend() - last);
    return result;
  };
  try {
    trial.result = run_on(operands, 0x5a);
    run_on(operands, 0xa5);
    Operands other = operands;
    other.b.front() ^= 1U;
    trial.read_b = run_on(other, 0x5a) != trial.result;
    return trial;
  } catch (const cpu::HostFault&) {
    return {};  // the point itself will report it
  }
}

std::unique_ptr<Multiplier> HostProbe::multiplier_for(Shape shape) {
  if (const std::string excuse = excuse_at(shape); !excuse.empty()) {
    throw plugin::Skip(excuse);
  }
  const Signature signature = signature_for(shape);
  auto multiplier =
      std::make_unique<OwnMultiplier>(call_of(built_for(shape).function, signature, shape.bytes,
                                              shape.result_bytes(), shape.bytes, shape.is_square()));
  multiplier->facts = function_for(shape).facts();
  multiplier->facts["kernel_arguments"] = signature.describe();
  return multiplier;
}

}  // namespace mulbench::multiprecision
