// The choices that make one kernel. The search tool finds them, and recipes.cpp keeps the winners.
#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/avr/kernels/kernels.h"

namespace mulbench::avr::kernels {

// The choices of a product that is worked row by row.
enum class RowChoice : uint8_t {
  Strips,        // how many, less one: a strip of the first factor stays in registers
  NarrowTiles,   // rows are cut into threes where they can be, not fours
  ByColumns,     // a strip's tiles go from the lowest to the highest, not row after row
  SwapFactors,   // multiply only
  LateAddend,    // multiply only: a byte to each row, not all before the first
  SquaresPiece,  // square only: how many squares of bytes are added at a time
  SquaresTiming,
  SpareRegisters,  // kept free, so that a movw is more likely to find a pair
};

// The choices of a product that is split by Karatsuba's method.
enum class SplitChoice : uint8_t {
  SignedDifferences,    // multiply only: corrects the product afterwards, and takes no absolute values
  MiddleTurn,           // how many of L and H come after M
  FirstDifferenceTurn,  // likewise, if M has not come sooner
  SecondDifferenceTurn,
  FlipFirst,  // which half is subtracted from which, and so overwritten
  FlipSecond,
  SumOrder,        // M last, U x last, U last, or U + U x inside M
  NegationTiming,  // a Timing
  NegationPiece,   // no cuts, or one every half, quarter or eighth of the operand
  FirstSumTiming,
  FirstSumPiece,
  SecondSumTiming,
  SecondSumPiece,
  OtherSumsTiming,
  OtherSumsPiece,
  Overlap,  // 0 for none, or 1 + how many of H's products come before the M of L
  FirstDifferenceTiming,
  SecondDifferenceTiming,
  DifferencePiece,
};

// The choices of a whole kernel.
enum class KernelChoice : uint8_t {
  BInX,             // X points at b, and does not hold data while Z serves both operands
  CleanBias,        // how much sooner a byte gives up its register if it needs no store
  UnusedPairs,      // of the registers that would have to be saved
  LongGap,          // how long a byte must lie unused to be sure of a store anyway
  ShortStaysFirst,  // in the result, so that the long ones go to the frame
  DataInZ,          // once the operands are read, which rules out a frame
};

// How many values each choice has.
inline constexpr std::array kRowOptions{4, 2, 2, 2, 2, 6, 3, 3};
inline constexpr std::array kSplitOptions{2, 3, 3, 3, 2, 2, 4, 3, 4, 3, 4, 3, 4, 3, 4, 4, 3, 3, 4};
inline constexpr std::array kKernelOptions{2, 6, 9, 4, 2, 2};

// Written as a digit for each choice. A split is followed by its three products: "CHOICES(L H M)".
struct Plan {
  std::vector<uint8_t> choices;
  std::vector<Plan> parts;  // none for rows

  [[nodiscard]] int operator[](RowChoice choice) const { return choices[static_cast<size_t>(choice)]; }
  [[nodiscard]] int operator[](SplitChoice choice) const { return choices[static_cast<size_t>(choice)]; }
  [[nodiscard]] std::span<const int> options() const;
};

// Written as "CHOICES:PLAN".
struct CoreRecipe {
  std::vector<uint8_t> choices;
  Plan plan;

  [[nodiscard]] int operator[](KernelChoice choice) const { return choices[static_cast<size_t>(choice)]; }
};

std::string to_string(const CoreRecipe& recipe);
// Throws std::invalid_argument.
CoreRecipe parse_recipe(std::string_view text);

// Y reaches 64 bytes, and must reach the whole result.
inline constexpr int kMaxCoreBytes = 32;
inline constexpr int kMinCoreBytes = 4;

// The best that the search has found, for kMinCoreBytes to kMaxCoreBytes.
CoreRecipe best_recipe(Shape shape);

}  // namespace mulbench::avr::kernels
