// From dataflow to instructions, in three passes: which bytes leave the registers, which registers the others
// get, and where in memory the first kind wait.
#pragma once

#include <optional>

#include "engine/avr/assembler.h"
#include "engine/avr/kernels/tuned/dataflow.h"
#include "engine/avr/kernels/tuned/recipe.h"

namespace mulbench::avr::kernels {

// Y points at the result throughout. Z points at a, at b or at the stack frame.
inline constexpr uint8_t kZeroRegister = 18;

inline constexpr RegisterMask kPointerX = 3U << pair_of(Pointer::X).number;
inline constexpr RegisterMask kPointerZ = 3U << pair_of(Pointer::Z).number;

// One instruction, but for a KeepProduct that finds no free pair.
struct Action : Node {
  bool frees_x = false;
  bool frees_y = false;
  RegisterMask frees_pointers = 0;  // these hold data from here on
  uint8_t x_register = 0;
  uint8_t y_register = 0;
  uint8_t out_register = 2;  // for a sum, x's or y's
  uint8_t high_register = 3;
  std::optional<Instruction> first = std::nullopt;  // clears a pair for a KeepProduct
};

// The registers for data, besides r0 and r1. X and Z may have to serve as pointers first.
RegisterMask data_registers(const CoreRecipe& recipe);

RegisterMask freed_pointers(const std::vector<Action>& actions);

// Adds the loads, stores and copies with which the values fit the registers.
std::vector<Action> spill(const Computation& computation, const CoreRecipe& recipe);

// Fills in the registers, trying to have an aligned pair free whenever a product has to leave r1:r0. It
// follows `beam` assignments at a time.
void assign_registers(std::vector<Action>& actions, const CoreRecipe& recipe, int beam);

// Code that takes its arguments as a kernel does, but saves no register and does not return.
struct Routine {
  Program body;
  int frame_end = 0;  // it uses no byte above the stack pointer plus this, which its caller has to provide
};

// The frame starts `frame_start` bytes above the stack pointer. Empty if Z does not reach its end.
std::optional<Routine> write_instructions(const Computation& computation, const std::vector<Action>& actions,
                                          const CoreRecipe& recipe, int frame_start);

inline constexpr int kFullBeam = 8;

// The whole way from a recipe. With a beam of 0 the code is only good for counting: it has no registers, and
// every movw finds its pair.
std::optional<Routine> core_routine(Shape shape, const CoreRecipe& recipe, int frame_start,
                                    int beam = kFullBeam);

}  // namespace mulbench::avr::kernels
