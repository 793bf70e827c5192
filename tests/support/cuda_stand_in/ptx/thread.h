// What an instruction can read and change.
#pragma once

#include "tests/support/cuda_stand_in/ptx/kernel.h"

namespace mulbench::ptx {

class DeviceRuntime;

enum class Chain : uint8_t { None, Addition, Subtraction };

struct Thread {
  // Bits above a register's width hold anything: each operation cuts its operands to their type.
  std::vector<uint64_t> registers;
  bool carry = false;
  Chain chain = Chain::None;  // what set the carry

  Segment local;
  Segment* shared = nullptr;
  Segment* constant = nullptr;
  GlobalMemory* global = nullptr;
  DeviceRuntime* runtime = nullptr;

  uint32_t next = 0;
  std::vector<uint32_t> calls;  // the call instructions that are under way
  uint64_t executed = 0;
};

}  // namespace mulbench::ptx
