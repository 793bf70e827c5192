// Subtractive Karatsuba without branches, over product scans. karatsuba_passes.h has the identity.
#include "engine/avr/kernels/karatsuba.h"

#include <stdexcept>

#include <fmt/core.h>

#include "engine/avr/kernels/karatsuba_passes.h"
#include "engine/avr/kernels/product_scan.h"

namespace mulbench::avr::kernels {
namespace {

// One level's share of the stack frame.
Workspace workspace_at(Address start, Shape shape) {
  const Address second_difference = shape.is_square() ? start : start + shape.bytes / 2;
  const Address sign = second_difference + shape.bytes / 2;
  return {start, second_difference, sign, shape.is_square() ? sign : sign + 1};
}

int scratch_bytes(Shape shape, int levels) {
  return levels == 0 ? 0
                     : workspace_at({Region::Scratch}, shape).middle.offset + shape.bytes +
                           scratch_bytes({shape.operation, shape.bytes / 2}, levels - 1);
}

class Karatsuba {
 public:
  Karatsuba(Shape shape, Recipe recipe)
      : shape_(shape), recipe_(recipe), memory_(code_, scratch_bytes(shape, recipe.levels)) {}

  Program generate() {
    multiply(Product::of(shape_), recipe_.levels, {Region::Scratch});
    memory_.finish();
    return code_.as_function();
  }

 private:
  void multiply(const Product& product, int levels, Address scratch) {
    if (levels == 0) {
      scan(code_, memory_, product, recipe_.width);
      return;
    }
    const int half = product.bytes / 2;
    const Workspace space = workspace_at(scratch, {shape_.operation, product.bytes});
    code_.heading(fmt::format("Karatsuba on {} bytes: L", product.bytes));
    multiply({product.result, product.first, product.second, half}, levels - 1, scratch);
    code_.heading(fmt::format("Karatsuba on {} bytes: H", product.bytes));
    multiply({product.result + product.bytes, product.first + half, product.second + half, half}, levels - 1,
             scratch);
    code_.heading(fmt::format("Karatsuba on {} bytes: M", product.bytes));
    take_differences(code_, memory_, product, space);
    multiply({space.middle, space.first_difference, space.second_difference, half}, levels - 1,
             space.middle + product.bytes);
    code_.heading(fmt::format("Karatsuba on {} bytes: combine L, H and M", product.bytes));
    combine(code_, memory_, product, space);
  }

  Shape shape_;
  Recipe recipe_;
  Assembler code_;
  Memory memory_;
};

}  // namespace

Program karatsuba(Shape shape, Recipe recipe) {
  if (recipe.levels < 0 || shape.bytes % (1 << recipe.levels) != 0) {
    throw std::invalid_argument(
        fmt::format("{} bytes cannot be halved {} times", shape.bytes, recipe.levels));
  }
  return Karatsuba(shape, recipe).generate();
}

Program karatsuba(Shape shape, int levels) {
  return karatsuba(shape, Recipe{levels, kCachingWidth});
}

}  // namespace mulbench::avr::kernels
