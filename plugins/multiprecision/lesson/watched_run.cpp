#include "plugins/multiprecision/lesson/watched_run.h"

#include <algorithm>

#include "engine/avr/user_kernel.h"
#include "engine/lesson/trace.h"

namespace mulbench::multiprecision {
namespace {

using avr::Kind;

int word_in(const Registers& registers, int low) {
  return registers.at(low) | registers.at(low + 1) << 8;
}

// The simulator does not show its stack pointer, so this follows it. Returns the address accessed, if any.
int follow_memory(const Executed& step, const avr::Chip& chip, int& stack) {
  const avr::Instruction& instruction = step.instruction;
  const avr::InstructionForm& form = avr::form_of(instruction.op);
  if (form.kind == Kind::Loads || form.kind == Kind::Stores) {
    const int base = form.pointer == 0 ? 0 : word_in(step.before, form.pointer);
    return base + instruction.k - (form.step == avr::Step::PreDecrement ? 1 : 0);
  }
  if (form.kind == Kind::Pushes || form.kind == Kind::Pops) {
    return form.kind == Kind::Pushes ? stack-- : ++stack;
  }
  if (form.kind == Kind::Calls || form.kind == Kind::Returns) {
    stack += form.kind == Kind::Calls ? -chip.return_address_bytes() : chip.return_address_bytes();
  } else if (instruction.op == avr::Op::Out && instruction.k == avr::kIoSpLow) {
    stack = (stack & 0xff00) | step.before.at(instruction.r);
  } else if (instruction.op == avr::Op::Out && instruction.k == avr::kIoSpHigh) {
    stack = (stack & 0xff) | step.before.at(instruction.r) << 8;
  }
  return 0;
}

}  // namespace

int WatchedRun::argument(int index) const {
  return word_in(executed.front().before, 24 - 2 * index);
}

WatchedRun watch_run(const Point& point, const avr::Chip& chip, const Operands& operands,
                     const std::optional<UserCode>& code) {
  const auto bytes = static_cast<int>(operands.a.size());
  std::optional<avr::UserKernel> own;
  std::optional<avr::KernelRunner> generated;
  if (code) {
    own.emplace(*code, chip,
                plugin::Shape{operands.b.empty() ? Operation::Square : Operation::Multiply, bytes}, 0);
  }
  avr::KernelRunner& runner =
      own ? own->checked().runner()
          : generated.emplace(chip, avr::Image{{{0, generate_kernel(point, chip).program.machine_code()}}}, 0,
                              0);
  const avr::Scene scene = runner.lay_out(operands, 2 * operands.a.size());
  const Registers at_entry = runner.registers_for(scene, operands).general;
  if (word_in(at_entry, 24) != scene.result.start || word_in(at_entry, 22) != scene.a.start ||
      (!operands.b.empty() && word_in(at_entry, 20) != scene.b.start)) {
    throw std::invalid_argument(
        "the lesson can show only a kernel whose arguments start with result, a and b");
  }

  WatchedRun run{operands};
  std::map<int, avr::Instruction> reached;
  avr::Profiler profiler(chip.ram_end, chip.return_address_bytes());
  int stack = chip.ram_end - chip.return_address_bytes();
  const auto record = [&](uint32_t address, int64_t cycles) {
    Executed step{static_cast<int>(address), runner.simulator().instruction_at(address).instruction};
    reached[step.line] = step.instruction;
    std::ranges::copy(runner.simulator().registers(), step.after.begin());
    step.before = run.executed.empty() ? at_entry : run.executed.back().after;
    step.address = follow_memory(step, chip, stack);
    const avr::Profile earlier = profiler.profile();
    profiler.record({step.instruction, &avr::form_of(step.instruction.op),
                     registers_written(step.instruction), registers_touched(step.instruction)},
                    static_cast<int>(cycles - earlier.cycles), static_cast<uint16_t>(stack));
    step.so_far = profiler.profile();
    step.body_cycles = static_cast<int>(step.so_far.body_cycles - earlier.body_cycles);
    run.executed.push_back(step);
  };
  run.result = runner.run(scene, operands, {.cycle_limit = lesson::kMaxSteps, .observer = record}).result;
  plugin::Product({Operation::Multiply, bytes}).check(operands, run.result);
  std::map<int, int> line_at;
  for (const auto& [address, instruction] : reached) {
    line_at[address] = static_cast<int>(run.listing.size());
    run.listing.push_back(instruction);
  }
  for (Executed& step : run.executed) {
    step.line = line_at[step.line];
  }
  return run;
}

}  // namespace mulbench::multiprecision
