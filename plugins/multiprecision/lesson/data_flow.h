// What each instruction of a run was for, found by following the bytes from the operands to the result.
// It knows nothing of the generators, so it explains any kernel.
#pragma once

#include "plugins/multiprecision/lesson/watched_run.h"

namespace mulbench::multiprecision {

enum class Holds : uint8_t {
  Callers,
  Pointer,
  Operand,
  Derived,  // made from operand bytes before they are multiplied, as Karatsuba's differences are
  Product,
  Sum,
  Catcher,  // has taken nothing but carries, and is added to the sum later
  Zero,
  Other,
};

struct Content {
  Holds holds = Holds::Callers;
  char operand = 'a';
  int low = 0;  // the operand's byte, or the lowest and the highest that it is derived from
  int high = 0;
  int product = 0;  // counting the muls from 0
  bool high_half = false;

  [[nodiscard]] bool is_factor() const { return holds == Holds::Operand || holds == Holds::Derived; }
};

// Of an add or an adc.
enum class Purpose : uint8_t {
  None,
  AddsProduct,
  AddsProductAgain,
  Doubles,
  AddsCatchers,
  AddsSums,
  Prepares
};

struct Meaning {
  Content target;  // registers d and r, before the instruction
  Content source;
  Content made;  // what register d holds afterwards; for a store, what was stored
  std::vector<std::pair<int, Holds>> written = {};
  Purpose purpose = Purpose::None;
  int product = -1;       // that it makes or adds
  int result_byte = -1;   // that it stores
  bool is_final = false;  // no later store changes that byte
};

// One for each executed instruction.
std::vector<Meaning> follow_data(const WatchedRun& run);

}  // namespace mulbench::multiprecision
