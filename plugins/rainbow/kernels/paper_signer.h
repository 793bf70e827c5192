// Signing as the paper does it, over any of its multipliers. The time depends on the key and the vinegar.
#pragma once

#include "plugins/rainbow/kernels/platform.h"

namespace mulbench {
namespace rainbow {
namespace kernels {

template <class Shape, class Field>
class PaperSigner {
 public:
  PaperSigner(Field field, Index key) : field_(field), key_(key) {}

  bool preimage(const uint8_t* target, const uint8_t* vinegar, uint8_t* x) {
    uint8_t central[Shape::kEquations];
    apply(key_ + kInverseSPiece, target, central, Shape::kEquations);
    uint8_t known[Shape::kVariables];
    memcpy(known, vinegar, Shape::kVinegar);
    const Index layers = key_ + kFirstLayerPiece;
    if (!solve_layer<Shape::kVinegar>(layers, central, known) ||
        !solve_layer<Shape::kVinegar + kOil>(layers + kVinegarOilPiece + kOil, central + kOil, known)) {
      return false;
    }
    apply(key_ + kInverseTPiece, known, x, Shape::kVariables);
    return true;
  }

 private:
  static constexpr uint8_t kOil = Shape::kOil;
  static constexpr uint8_t kRow = kOil + 1;

  void apply(Index map, const uint8_t* x, uint8_t* image, uint8_t size) const {
    enter(Phase::AffineMaps);
    copy_from(piece(map, 1), image, size);
    add_columns(image, piece(map, 0), size, x, size);
  }

  void add_columns(uint8_t* sum, Address column, uint8_t height, const uint8_t* x, uint8_t count) const {
    for (uint8_t j = 0; j < count; ++j, column += height) {
      field_.add_multiple(sum, column, x[j], height);
    }
  }

  // Appends the layer's oil to the variables that are known.
  template <uint8_t Vinegar>
  bool solve_layer(Index layer, const uint8_t* wanted, uint8_t* known) {
    enter(Phase::Layers);
    uint8_t right[kOil];
    copy_from(piece(layer, kConstantPiece), right, kOil);
    add_columns(right, piece(layer, kVinegarLinearPiece), kOil, known, Vinegar);
    ColumnWalk<kOil, Vinegar*(Vinegar + 1) / 4> columns(layer + kVinegarVinegarPiece);
    for (uint8_t i = 0; i < Vinegar; ++i) {
      for (uint8_t j = 0; j <= i; ++j) {
        field_.add_multiple(right, columns.next(), field_.multiply(known[i], known[j]), kOil);
      }
    }
    for (uint8_t equation = 0; equation < kOil; ++equation) {
      uint8_t* row = rows_[equation];
      copy_from(piece(layer, kOilLinearPiece) + equation * kOil, row, kOil);
      add_columns(row, piece(layer, kVinegarOilPiece + equation), kOil, known, Vinegar);
      row[kOil] = right[equation] ^ wanted[equation];
    }
    return eliminate(known + Vinegar);
  }

  bool eliminate(uint8_t* oil) {
    enter(Phase::Elimination);
    for (uint8_t k = 0; k < kOil; ++k) {
      uint8_t pivot = k;
      while (rows_[pivot][k] == 0) {
        if (++pivot == kOil) {
          return false;
        }
      }
      const uint8_t size = kRow - k;
      const uint8_t* pivot_row = rows_[pivot] + k;
      uint8_t unit[kRow] = {};
      field_.add_multiple(unit, pivot_row, field_.inverse(*pivot_row), size);
      memmove(rows_[pivot] + k, rows_[k] + k, size);
      memcpy(rows_[k] + k, unit, size);
      for (uint8_t below = k + 1; below < kOil; ++below) {
        field_.add_multiple(rows_[below] + k, rows_[k] + k, rows_[below][k], size);
      }
    }
    for (uint8_t k = kOil; k-- != 0;) {
      oil[k] = rows_[k][kOil] ^ field_.dot(rows_[k] + k + 1, oil + k + 1, kOil - 1 - k);
    }
    return true;
  }

  Field field_;
  Index key_;
  uint8_t rows_[kOil][kRow];  // coefficients, then the right-hand side
};

}  // namespace kernels
}  // namespace rainbow
}  // namespace mulbench
