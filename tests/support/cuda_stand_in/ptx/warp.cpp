#include "tests/support/cuda_stand_in/ptx/warp.h"

#include <map>

#include <fmt/core.h>

namespace mulbench::ptx {

namespace {

using Warp = std::array<Thread*, 32>;

uint32_t operand(const Thread* thread, const Instruction& instruction, int index) {
  return static_cast<uint32_t>(thread->registers[instruction.operands.at(index)]);
}

// The last operand but one has the mask of a segment in bits 8 to 12, and the clamp in bits 0 to 4.
uint32_t shuffled(const Warp& warp, uint32_t lane, const Instruction& instruction, uint32_t members) {
  const uint32_t control = operand(warp[lane], instruction, 3);
  const uint32_t segment = control >> 8 & 31;
  const uint32_t asked = (lane & segment) | (operand(warp[lane], instruction, 2) & 31 & ~segment);
  const bool is_in_range = asked <= ((lane & segment) | (control & 31 & ~segment));
  warp[lane]->registers[instruction.offset] = is_in_range;
  const uint32_t source = is_in_range ? asked : lane;
  if ((members >> source & 1) == 0) {
    throw Fault(fmt::format("lane {} reads lane {}, which is not in the mask", lane, source));
  }
  return operand(warp[source], instruction, 1);
}

uint32_t ballot(const Warp& warp, const Instruction& instruction, uint32_t members) {
  uint32_t bits = 0;
  for (uint32_t lane = 0; lane < warp.size(); ++lane) {
    bits |= (members >> lane & 1) != 0 ? (operand(warp[lane], instruction, 1) & 1) << lane : 0;
  }
  return bits;
}

}  // namespace

void exchange_in_warps(const Instruction& instruction, std::span<Thread> waiting) {
  std::map<uint64_t, std::pair<Warp, uint32_t>> warps;  // with a bit for each lane that is there
  for (Thread& thread : waiting) {
    const uint64_t index = thread.registers[ThreadIndex];
    auto& [warp, present] = warps[index / 32];
    warp[index % 32] = &thread;
    present |= 1U << index % 32;
  }
  const bool shuffles = instruction.flow == Flow::Shuffle;
  for (const auto& [number, entry] : warps) {
    const auto& [warp, present] = entry;
    std::vector<std::pair<Thread*, uint32_t>> results;
    for (uint32_t lane = 0; lane < warp.size(); ++lane) {
      if (warp[lane] == nullptr) {
        continue;
      }
      const uint32_t members = operand(warp[lane], instruction, shuffles ? 4 : 2);
      if ((members & ~present) != 0 || (members >> lane & 1) == 0) {
        throw Fault(fmt::format("the mask {:#x} does not match the lanes {:#x} of warp {}", members, present,
                                number));
      }
      results.emplace_back(warp[lane], shuffles ? shuffled(warp, lane, instruction, members)
                                                : ballot(warp, instruction, members));
    }
    for (const auto& [thread, value] : results) {
      thread->registers[instruction.operands[0]] = value;
    }
  }
}

}  // namespace mulbench::ptx
