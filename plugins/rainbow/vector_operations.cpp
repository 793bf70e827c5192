#include "plugins/rainbow/vector_operations.h"

#include <vector>

#include "plugins/rainbow/kernels/paper_map.h"

namespace mulbench::rainbow {

namespace {

using kernels::Layout;

template <class Shape>
struct CountingField {
  static int vectors_in(int bytes) { return (bytes + Shape::kVariables - 1) / Shape::kVariables; }

  [[nodiscard]] uint8_t multiply(uint8_t /*a*/, uint8_t /*b*/) const { return 0; }
  void add_multiple(uint8_t* /*sum*/, const uint8_t* /*vector*/, uint8_t /*scalar*/, uint8_t size) const {
    *count += vectors_in(size);
  }
  uint8_t dot(const uint8_t* /*a*/, const uint8_t* /*b*/, uint16_t size) const {
    *count += vectors_in(size) + Shape::kVariables - 1;
    return 0;
  }

  int64_t* count;
};

// No layout's work depends on the key or the signature, so zeros serve for both.
template <class Shape, Layout Arrangement>
int64_t count_in() {
  const std::vector<uint8_t> zeros(size_t{Shape::kMonomials} * Shape::kEquations);
  const std::vector<kernels::Address> pieces(Shape::kVariables + 3, zeros.data());
  std::vector<uint8_t> values(Shape::kEquations);
  int64_t count = 0;
  kernels::PaperMap<Shape, CountingField<Shape>, Arrangement>{{&count}, pieces.data()}.evaluate(
      zeros.data(), values.data());
  return count;
}

template <class Shape>
int64_t count_for(Layout layout) {
  return layout == Layout::Triangular ? count_in<Shape, Layout::Triangular>()
         : layout == Layout::Packed   ? count_in<Shape, Layout::Packed>()
                                      : count_in<Shape, Layout::ByMonomial>();
}

}  // namespace

int64_t count_vector_operations(const Variant& variant) {
  return variant.parameters == kIc
             ? count_for<kernels::Shape<kIc.vinegar, kIc.first_oil>>(variant.layout)
             : count_for<kernels::Shape<kSmall.vinegar, kSmall.first_oil>>(variant.layout);
}

}  // namespace mulbench::rainbow
