#include "plugins/multiprecision/lesson/watched_run.h"

#include <algorithm>

#include "engine/avr/kernel_runner.h"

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

WatchedRun watch_run(const Point& point, const avr::Chip& chip, const Operands& operands) {
  WatchedRun run{generate_kernel(point, chip), operands};
  const std::vector<avr::Line>& lines = run.kernel.program.lines;
  std::vector<int> line_at;  // by word address
  for (int line = 0; line < std::ssize(lines); ++line) {
    line_at.insert(line_at.end(), avr::form_of(lines[line].instruction.op).words(), line);
  }

  avr::KernelRunner runner(chip, {{{0, run.kernel.program.machine_code()}}}, 0, 0);
  avr::Profiler profiler(chip.ram_end, chip.return_address_bytes());
  int stack = chip.ram_end - chip.return_address_bytes();
  const auto record = [&](uint32_t address, int64_t cycles) {
    const int line = line_at.at(address / 2);
    Executed step{line, lines[line].instruction};
    std::ranges::copy(runner.simulator().registers(), step.after.begin());
    // A kernel's first instruction leaves its arguments where they were.
    step.before = run.executed.empty() ? step.after : run.executed.back().after;
    step.address = follow_memory(step, chip, stack);
    const avr::Profile earlier = profiler.profile();
    profiler.record({step.instruction, &avr::form_of(step.instruction.op),
                     registers_written(step.instruction), registers_touched(step.instruction)},
                    static_cast<int>(cycles - earlier.cycles), static_cast<uint16_t>(stack));
    step.so_far = profiler.profile();
    step.body_cycles = static_cast<int>(step.so_far.body_cycles - earlier.body_cycles);
    run.executed.push_back(step);
  };
  run.result = runner.run(operands.a, operands.b, 2 * operands.a.size(), {.observer = record}).result;
  plugin::Product({Operation::Multiply, static_cast<int>(operands.a.size())}).check(operands, run.result);
  return run;
}

}  // namespace mulbench::multiprecision
