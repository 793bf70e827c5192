#include "engine/avr/checked_kernel.h"

#include <fmt/format.h>

#include "engine/avr/fault.h"
#include "engine/plugin/study.h"

namespace mulbench::avr {
namespace {

// What each thing takes on a recent desktop, in nanoseconds.
constexpr int64_t kSearchWork = 800'000'000;
constexpr int64_t kShrinkWork = 500'000'000;
constexpr int64_t kWorkOfStep = 50;
constexpr int64_t kWorkOfCycle = 20;
constexpr int64_t kWorkOfInput = 500;
constexpr int64_t kWorkOfByte = 10;

}  // namespace

Signature plain_signature(plugin::Shape shape) {
  Signature signature{{Argument::Result, Argument::A, Argument::B, Argument::Modulus}};
  signature.arguments.resize(shape.is_square() ? 2 : shape.has_modulus() ? 4 : 3);
  return signature;
}

CheckedKernel::CheckedKernel(const Chip& chip, const Image& image, uint32_t entry, const Signature& signature,
                             std::unique_ptr<plugin::Arithmetic> arithmetic, uint64_t seed, bool searches)
    : runner_(chip, image, entry, seed, signature),
      arithmetic_(std::move(arithmetic)),
      random_(~seed),
      searches_(searches),
      leaks_(chip) {}

KernelCall CheckedKernel::run(const Scene& scene, const Operands& operands, const CallOptions& options) {
  KernelCall call;
  try {
    call = runner_.run(scene, operands, options);
  } catch (const Fault& fault) {
    throw Fault(fmt::format("{}, for {}", fault.what(), operands.to_string()), fault.address);
  }
  work_ += kWorkOfCycle * call.profile.cycles;
  arithmetic_->check(operands, call.result);
  return call;
}

KernelCall CheckedKernel::evaluate(const Operands& operands, const CallOptions& options) {
  return run(runner_.lay_out(operands, arithmetic_->result_bytes()), operands, options);
}

KernelCall CheckedKernel::run_tracked(const Scene& scene, const Operands& operands, CycleCounts* counts) {
  leaks_.clear_marks();
  leaks_.mark(scene.a.start, scene.a.size);
  leaks_.mark(scene.b.start, scene.b.size);
  const Bytes variables(runner_.simulator().ram().begin(), runner_.simulator().ram().end());
  try {
    return run(scene, operands, {.cycle_limit = kKernelCycleLimit, .leaks = &leaks_, .counts = counts});
  } catch (const std::runtime_error&) {
    std::ranges::copy(variables, runner_.simulator().ram().begin());
    report_simplest(scene, operands);
    throw;
  }
}

KernelCall CheckedKernel::measure(const Operands& operands, CycleCounts* counts) {
  return run_tracked(runner_.lay_out(operands, arithmetic_->result_bytes()), operands, counts);
}

// Each try starts from the variables that the failure started from.
void CheckedKernel::report_simplest(const Scene& scene, const Operands& operands) {
  const std::span<uint8_t> ram = runner_.simulator().ram();
  const Bytes variables(ram.begin(), ram.end());
  int64_t cycles = 0;
  const auto outcome_of = [&](const Operands& input) {
    try {
      std::ranges::copy(variables, ram.begin());
      run(scene, input,
          {.cycle_limit = kKernelCycleLimit,
           .observer = [&](uint32_t /*address*/, int64_t so_far) { cycles = so_far; }});
      return Status::Ok;
    } catch (const plugin::WrongResult&) {
      return Status::Wrong;
    } catch (const Fault&) {
      return Status::Failed;
    }
  };
  const Status failure = outcome_of(operands);
  const Operands simplest = plugin::shrunk(
      operands, *arithmetic_, [&](const Operands& input) { return outcome_of(input) == failure; },
      kShrinkWork / (kWorkOfCycle * std::max<int64_t>(cycles, 1000)));
  try {
    std::ranges::copy(variables, ram.begin());
    run(scene, simplest, {.cycle_limit = kKernelCycleLimit});
  } catch (const plugin::WrongResult& wrong) {
    throw plugin::WrongResult(wrong.what() + undefined_influence(simplest), wrong.evidence);
  }
}

bool CheckedKernel::is_swayed_by(LeakTracker& tracker, const Operands& operands) {
  const Scene scene = runner_.lay_out(operands, arithmetic_->result_bytes());
  try {
    runner_.run(scene, operands, {.cycle_limit = kKernelCycleLimit, .leaks = &tracker});
  } catch (const Fault&) {
    return !tracker.leaks().empty();
  }
  return !tracker.leaks().empty() || tracker.is_marked(scene.result.start, scene.result.size);
}

std::string CheckedKernel::undefined_influence(const Operands& operands) {
  std::vector<std::string> names;
  const auto add_if_used = [&](int address, uint8_t bits, const std::string& name) {
    LeakTracker tracker(runner_.simulator().chip());
    tracker.mark(address, 1, bits);
    if (is_swayed_by(tracker, operands)) {
      names.push_back(name);
    }
  };
  for (int reg = 0; reg < kIoStart; ++reg) {
    if (reg != 1 && !holds(runner_.argument_registers(), reg)) {
      add_if_used(reg, 0xff, fmt::format("r{}", reg));
    }
  }
  add_if_used(kStatus, kCarry, "the carry flag");
  add_if_used(kStatus, kTransfer, "the T flag");
  add_if_used(kStatus, kLogicFlags | kHalfCarry, "the other flags");
  add_if_used(kIoStart + kIoRampz, 0xff, "RAMPZ");
  return names.empty()
             ? ""
             : fmt::format(". It uses {}, which its caller need not set", fmt::join(names, " and "));
}

Operands CheckedKernel::next_input() {
  const Operands* parent = searches_ && inputs_ >= kUsualInputs && random_() % 4 != 0
                               ? coverage_.promising_input(random_)
                               : nullptr;
  if (parent == nullptr) {
    return arithmetic_->draw(random_);
  }
  Operands input = *parent;
  do {
    plugin::mutate(input.b.empty() || random_() % 2 == 0 ? input.a : input.b, random_);
  } while (random_() % 2 == 0);
  arithmetic_->make_valid(input);
  return input;
}

int64_t CheckedKernel::check_more(int64_t most) {
  std::vector<Operands> inputs(std::min<size_t>(most, kLanes));
  std::ranges::generate(inputs, [this] { return next_input(); });
  const Scene scene = runner_.lay_out(inputs.front(), arithmetic_->result_bytes());
  coverage_.begin_batch(inputs.size());
  const Lockstep::Listener listener = [&](uint32_t address, Event event, const Lanes& lanes) {
    coverage_.record(address, event, lanes, inputs);
  };
  Lockstep& lockstep = lockstep_ ? *lockstep_ : lockstep_.emplace(runner_);
  Lanes settled = lockstep.run(scene, inputs, kKernelCycleLimit, searches_ ? listener : nullptr);
  // A new way through the code may take other cycles, or leak.
  for (const auto& [address, lane] : coverage_.novelties()) {
    settled[lane] &= mask_if(!is_conditional(runner_.simulator().instruction_at(address).instruction.op));
  }
  Scene shifted = scene;
  for (size_t lane = 0; lane < inputs.size(); ++lane, ++shifted.noise) {
    if (settled[lane] == 0 || !arithmetic_->accepts(inputs[lane], lockstep.read(lane, scene.result))) {
      run_tracked(shifted, inputs[lane], nullptr);
    }
  }
  inputs_ += std::ssize(inputs);
  work_ +=
      kWorkOfStep * lockstep.steps() + std::ssize(inputs) * (kWorkOfInput + kWorkOfByte * scene.result.size);
  return std::ssize(inputs);
}

void CheckedKernel::check_as_usual() {
  while (inputs_ < kUsualInputs) {
    check_more(kLanes);
  }
}

bool CheckedKernel::is_searching() const {
  return searches_ && work_ < kSearchWork &&
         !(coverage_.one_sided(Event::InClear, Event::InSet).empty() &&
           coverage_.one_sided(Event::OutClear, Event::OutSet).empty());
}

}  // namespace mulbench::avr
