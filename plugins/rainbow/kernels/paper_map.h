// The public map over the three arrangements of the paper's Figure 4, as its text describes them.
#pragma once

#include "plugins/rainbow/kernels/platform.h"

namespace mulbench {
namespace rainbow {
namespace kernels {

template <class Shape, class Field, Layout Arrangement>
struct PaperMap;

// (a) A piece for each polynomial, taken a row of its triangle at a time: n multiply-adds, and then n - 1
// additions across the sum.
template <class Shape, class Field>
struct PaperMap<Shape, Field, Layout::Triangular> {
  void evaluate(const uint8_t* x, uint8_t* values) const {
    for (uint8_t equation = 0; equation < Shape::kEquations; ++equation) {
      Address row = piece(key, equation);
      uint8_t sum[Shape::kVariables];
      copy_from(row, sum, sizeof sum);
      row += sizeof sum;
      for (uint8_t i = 0; i < Shape::kVariables; row += ++i) {
        field.add_multiple(sum, row, x[i], i + 1);
      }
      values[equation] = read_byte(row) ^ field.dot(x, sum, sizeof sum);
    }
  }

  Field field;
  Index key;
};

// (b) A piece for each polynomial, taken in full rows that ignore the triangle: half the multiply-adds, but
// each byte has a factor of its own, so the monomials are worked out first.
template <class Shape, class Field>
struct PaperMap<Shape, Field, Layout::Packed> {
  void evaluate(const uint8_t* x, uint8_t* values) const {
    uint8_t monomials[Shape::kMonomials] = {};
    memcpy(monomials, x, Shape::kVariables);
    uint8_t* row = monomials + Shape::kVariables;
    for (uint8_t i = 0; i < Shape::kVariables; row += ++i) {
      field.add_multiple(row, x, x[i], i + 1);
    }
    *row = 1;
    for (uint8_t equation = 0; equation < Shape::kEquations; ++equation) {
      values[equation] = field.dot(piece(key, equation), monomials, Shape::kMonomials);
    }
  }

  Field field;
  Index key;
};

// (c) A column for each monomial, across the polynomials, so nothing is added across a vector. The pieces are
// the linear columns, n + 1 runs of n / 2 quadratic columns, and the constant.
template <class Shape, class Field>
struct PaperMap<Shape, Field, Layout::ByMonomial> {
  void evaluate(const uint8_t* x, uint8_t* values) const {
    copy_from(piece(key, Shape::kVariables + 2), values, Shape::kEquations);
    ColumnWalk<Shape::kEquations, Shape::kVariables> linear(key);
    ColumnWalk<Shape::kEquations, Shape::kVariables / 2> quadratic(key + 1);
    for (uint8_t i = 0; i < Shape::kVariables; ++i) {
      field.add_multiple(values, linear.next(), x[i], Shape::kEquations);
      for (uint8_t j = 0; j <= i; ++j) {
        field.add_multiple(values, quadratic.next(), field.multiply(x[i], x[j]), Shape::kEquations);
      }
    }
  }

  Field field;
  Index key;
};

}  // namespace kernels
}  // namespace rainbow
}  // namespace mulbench
