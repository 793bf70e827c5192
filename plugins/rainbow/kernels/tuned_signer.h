// `tuned` signing. Every byte of the key is multiplied by a single variable, never by a product of two:
//
//   the sum of q_ij x_i x_j + l_i x_i  =  the sum over i of x_i (l_i + the sum over j <= i of q_ij x_j)
//
// So a group of variables is turned into product tables once, and all the key that they multiply streams past
// them into sums that stay in registers. Nothing here branches on a secret, except on a singular system.
//
// A strip is kOil bytes, and the affine maps' matrices are cut into strips. The engine has:
//
//   prepare(scalars, count)         makes the tables
//   load(strip, address)            copies a strip from the key
//   accumulate(sum, strips, count)  adds each of the consecutive strips times its scalar
//   solve(rows, oil)                false if the system is singular
#pragma once

#include "plugins/rainbow/kernels/platform.h"

namespace mulbench {
namespace rainbow {
namespace kernels {

template <class Shape, class Engine>
class TunedSigner {
 public:
  explicit TunedSigner(Index key) : key_(key) {}

  bool preimage(const uint8_t* target, const uint8_t* vinegar, uint8_t* x) {
    enter(Phase::AffineMaps);
    start_map(key_ + kInverseSPiece, central_, Shape::kEquations);
    for (uint8_t first = 0; first < Shape::kEquations; first += kOil) {
      engine_.prepare(target + first, kOil);
      add_to_map(key_ + kInverseSPiece, central_, Shape::kEquations, first, kOil);
    }
    start_map(key_ + kInverseTPiece, x_, Shape::kVariables);

    const Index first_layer = key_ + kFirstLayerPiece;
    const Index second_layer = first_layer + kVinegarOilPiece + kOil;
    uint8_t oil[kOil];
    learn(vinegar, 0, kVinegar);
    start_layer(first_layer, kVinegar);
    add_to_layer(first_layer, kVinegar, 0, kVinegar);
    if (!solve(central_, oil)) {
      return false;
    }
    start_layer(second_layer, kVinegar + kOil);
    add_to_layer(second_layer, kVinegar + kOil, 0, kVinegar);
    learn(oil, kVinegar, kOil);
    add_to_layer(second_layer, kVinegar + kOil, kVinegar, kOil);
    if (!solve(central_ + kOil, oil)) {
      return false;
    }
    learn(oil, kVinegar + kOil, kOil);
    memcpy(x, x_, Shape::kVariables);
    return true;
  }

 private:
  static constexpr uint8_t kVinegar = Shape::kVinegar;
  static constexpr uint8_t kOil = Shape::kOil;
  static constexpr uint8_t kSlack = Engine::kOverrun;
  static_assert(kVinegar >= kOil, "the engine has tables for kVinegar scalars");

  void start_map(Index map, uint8_t* image, uint8_t size) {
    for (uint8_t row = 0; row < size; row += kOil) {
      engine_.load(image + row, piece(map, 1) + row);
    }
  }

  // The prepared scalars are the variables from `first` on, here and in add_to_layer().
  void add_to_map(Index map, uint8_t* image, uint8_t size, uint8_t first, uint8_t count) {
    for (uint8_t row = 0; row < size; row += kOil) {
      engine_.accumulate(image + row, piece(map, 0) + (row * size + first * kOil), count);
    }
  }

  // The last variables' tables serve the inverse of T alone.
  void learn(const uint8_t* values, uint8_t first, uint8_t count) {
    enter(first + count == Shape::kVariables ? Phase::AffineMaps : Phase::Layers);
    engine_.prepare(values, count);
    enter(Phase::AffineMaps);
    add_to_map(key_ + kInverseTPiece, x_, Shape::kVariables, first, count);
  }

  void start_layer(Index layer, uint8_t vinegar) {
    enter(Phase::Layers);
    engine_.load(right_, piece(layer, kConstantPiece));
    Address strip = piece(layer, kOilLinearPiece);
    for (uint8_t equation = 0; equation < kOil; ++equation, strip += kOil) {
      engine_.load(rows_[equation], strip);
    }
    strip = piece(layer, kVinegarLinearPiece);
    for (uint8_t i = 0; i < vinegar; ++i, strip += kOil) {
      engine_.load(inner_sums_ + i * kOil, strip);
    }
  }

  void add_to_layer(Index layer, uint8_t vinegar, uint8_t first, uint8_t count) {
    enter(Phase::Layers);
    for (uint8_t equation = 0; equation < kOil; ++equation) {
      engine_.accumulate(rows_[equation], piece(layer, kVinegarOilPiece + equation) + first * kOil, count);
    }
    // The triangle's two pieces adjoin.
    Address row = piece(layer, kVinegarVinegarPiece) + uint32_t{kOil} * (first * (first + 3) / 2);
    for (uint8_t i = first; i < vinegar; row += ++i * kOil) {
      const uint8_t up_to_diagonal = i + 1 - first;
      engine_.accumulate(inner_sums_ + i * kOil, row, up_to_diagonal < count ? up_to_diagonal : count);
    }
    engine_.accumulate(right_, inner_sums_ + first * kOil, count);
  }

  bool solve(const uint8_t* wanted, uint8_t* oil) {
    enter(Phase::Elimination);
    for (uint8_t equation = 0; equation < kOil; ++equation) {
      rows_[equation][kOil] = right_[equation] ^ wanted[equation];
    }
    return engine_.solve(rows_, oil);
  }

  Engine engine_;
  Index key_;
  uint8_t central_[Shape::kEquations + kSlack];
  uint8_t x_[(Shape::kVariables + kOil - 1) / kOil * kOil + kSlack];
  uint8_t right_[kOil + kSlack];
  uint8_t rows_[kOil][Engine::kRow];  // coefficients, then the right-hand side
  uint8_t inner_sums_[(kVinegar + kOil) * kOil + kSlack];
};

}  // namespace kernels
}  // namespace rainbow
}  // namespace mulbench
