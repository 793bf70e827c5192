// The headers in this folder are compiled for the chip and for the host. avr-g++ 5.4 limits them to C++14
// without its library.
#pragma once

#include <stdint.h>

namespace mulbench {
namespace rainbow {
namespace kernels {

constexpr uint8_t kDigestSize = 32;
constexpr uint8_t kSaltSize = 16;
constexpr uint8_t kNoiseKeySize = 16;

// Both layers have `Oil` equations.
template <uint8_t Vinegar, uint8_t Oil>
struct Shape {
  static constexpr uint8_t kVinegar = Vinegar;
  static constexpr uint8_t kOil = Oil;
  static constexpr uint8_t kEquations = 2 * Oil;
  static constexpr uint8_t kVariables = Vinegar + kEquations;
  static constexpr uint16_t kMonomials = (kVariables + 1) * (kVariables + 2) / 2;
  static_assert(Vinegar % 4 == 0 && Oil % 4 == 0, "the paper's partition halves each triangle");
};

// The pieces of a secret key, in the order of its index (the paper's section 3.2).
constexpr uint8_t kNoiseKeyPiece = 0;
constexpr uint8_t kInverseSPiece = 1;  // the matrix, then the offset
constexpr uint8_t kInverseTPiece = 3;
constexpr uint8_t kFirstLayerPiece = 5;
// From the start of a layer.
constexpr uint8_t kOilLinearPiece = 0;
constexpr uint8_t kVinegarLinearPiece = 1;
constexpr uint8_t kVinegarVinegarPiece = 2;  // in two halves
constexpr uint8_t kConstantPiece = 4;
constexpr uint8_t kVinegarOilPiece = 5;  // one for each equation

// The paper's Figure 4, from (a) to (c).
enum class Layout : uint8_t { Triangular, Packed, ByMonomial };

enum class Phase : uint8_t { Hashing, AffineMaps, Layers, Elimination, PublicMap };

}  // namespace kernels
}  // namespace rainbow
}  // namespace mulbench
