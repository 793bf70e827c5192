#include "tests/support/cuda_stand_in/ptx/launch.h"

#include <cstring>

#include <fmt/core.h>

#include "tests/support/cuda_stand_in/ptx/device_runtime.h"
#include "tests/support/cuda_stand_in/ptx/thread.h"
#include "tests/support/cuda_stand_in/ptx/tokens.h"
#include "tests/support/cuda_stand_in/ptx/warp.h"

namespace mulbench::ptx {
namespace {

void enter_function(const Kernel& kernel, Thread& thread, uint32_t call) {
  for (const uint32_t outer : thread.calls) {
    if (kernel.code[outer].offset == kernel.code[call].offset) {
      throw Fault("recursion is not supported");
    }
  }
  thread.calls.push_back(call);
}

// True if the thread now waits for others, false if it has ended.
bool advance(const Kernel& kernel, Thread& thread, uint64_t instruction_limit) {
  const Instruction* const code = kernel.code.data();
  const uint64_t* const registers = thread.registers.data();
  const Instruction* next = code + thread.next;
  uint64_t executed = thread.executed;
  try {
    while (true) {
      const Instruction& instruction = *next++;
      if (((registers[instruction.guard] & 1) != 0) != instruction.runs_when) {
        continue;
      }
      ++executed;
      if (instruction.flow == Flow::Next) [[likely]] {
        instruction.operation(thread, instruction);
        continue;
      }
      thread.executed = executed;
      if (executed > instruction_limit) {
        throw Fault(fmt::format("still running after {} instructions", instruction_limit));
      }
      if (instruction.flow == Flow::Branch) {
        next = code + instruction.offset;
      } else if (instruction.flow == Flow::Call) {
        enter_function(kernel, thread, &instruction - code);
        thread.chain = Chain::None;  // calls do not preserve the flag
        next = code + instruction.offset;
      } else if (instruction.flow == Flow::Return && !thread.calls.empty()) {
        thread.chain = Chain::None;
        next = code + thread.calls.back() + 1;
        thread.calls.pop_back();
      } else {
        thread.next = next - code;
        return instruction.flow >= Flow::Barrier;
      }
    }
  } catch (const Fault& fault) {
    throw Fault(located(kernel.text, next[-1].position,
                        fmt::format("thread {} of block {}: {}", registers[ThreadIndex],
                                    registers[BlockIndex], fault.what())));
  }
}

Thread first_state(const Kernel& kernel, const Launch& launch) {
  Thread thread{.registers = kernel.registers, .local = kernel.local};
  for (const uint32_t axis : {1, 2}) {
    thread.registers[ThreadIndex + axis] = thread.registers[BlockIndex + axis] = 0;
    thread.registers[BlockSize + axis] = thread.registers[GridSize + axis] = 1;
  }
  thread.registers[BlockSize] = launch.block_size;
  thread.registers[GridSize] = launch.blocks;
  for (size_t i = 0; i < kernel.parameters.size(); ++i) {
    const Variable& parameter = kernel.parameters[i];
    std::memcpy(thread.local.at(parameter.address, parameter.size), launch.arguments[i], parameter.size);
  }
  return thread;
}

uint32_t in_order(uint32_t turn, uint32_t count, ThreadOrder order) {
  return order == ThreadOrder::Forward ? turn : count - 1 - turn;
}

uint64_t run_block(const Kernel& kernel, const Launch& launch, const Thread& start) {
  uint64_t executed = 0;
  std::vector<Thread> waiting;
  const auto take_turn = [&](Thread& thread) {
    if (!advance(kernel, thread, launch.instruction_limit)) {
      executed += thread.executed;
      return;
    }
    if (!waiting.empty() && waiting[0].next != thread.next) {
      throw Fault(located(kernel.text, kernel.code[thread.next - 1].position,
                          fmt::format("threads {} and {} wait at different barriers",
                                      waiting[0].registers[ThreadIndex], thread.registers[ThreadIndex])));
    }
    waiting.push_back(std::move(thread));
  };

  for (uint32_t turn = 0; turn < launch.block_size; ++turn) {
    Thread thread = start;
    thread.registers[ThreadIndex] = in_order(turn, launch.block_size, launch.order);
    take_turn(thread);
  }
  std::vector<Thread> released;
  while (!waiting.empty()) {
    if (const Instruction& reached = kernel.code[waiting[0].next - 1]; reached.flow != Flow::Barrier) {
      exchange_in_warps(reached, waiting);
    }
    released.swap(waiting);
    waiting.clear();
    for (Thread& thread : released) {
      take_turn(thread);
    }
  }
  return executed;
}

}  // namespace

uint64_t run(const Kernel& kernel, const Launch& launch, GlobalMemory& memory) {
  Segment constant = kernel.constant;
  Segment shared;
  Thread start = first_state(kernel, launch);
  start.shared = &shared;
  start.constant = &constant;
  start.global = &memory;
  DeviceRuntime runtime(memory);
  start.runtime = &runtime;

  uint64_t executed = 0;
  for (uint32_t turn = 0; turn < launch.blocks; ++turn) {
    shared = kernel.shared;
    if (launch.dynamic_shared_bytes > 0) {
      shared.add_at(kDynamicSharedAddress, launch.dynamic_shared_bytes);
    }
    start.registers[BlockIndex] = in_order(turn, launch.blocks, launch.order);
    executed += run_block(kernel, launch, start);
  }
  return executed + runtime.run_children(kernel, launch.order);
}

}  // namespace mulbench::ptx
