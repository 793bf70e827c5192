// Long multiplication, with OpenSSL as its oracle.
#pragma once

#include "engine/plugin/openssl.h"
#include "engine/plugin/operands.h"

namespace mulbench::plugin {

enum class Operation : uint8_t { Square, Multiply };

struct Shape {
  Operation operation = Operation::Square;
  int bytes = 0;  // of one operand

  [[nodiscard]] bool is_square() const { return operation == Operation::Square; }
  [[nodiscard]] int result_bytes() const { return 2 * bytes; }
  auto operator<=>(const Shape&) const = default;
};

class Product : public Arithmetic {
 public:
  explicit Product(Shape shape) : shape_(shape) {}

  [[nodiscard]] size_t result_bytes() const override { return shape_.result_bytes(); }
  // Some are chosen so that their product, or that of their halves, has long runs.
  Operands draw(Random& random) override;
  Operands draw_uniformly(Random& random);
  Bytes expected(const Operands& operands) override;

 private:
  void aim_at_runs(std::span<uint8_t> a, std::span<const uint8_t> b, Random& random);
  static BIGNUM* load(const openssl::BigNumber& number, std::span<const uint8_t> integer);

  Shape shape_;
  openssl::BigContext context_ = openssl::big_context();
  openssl::BigNumber first_ = openssl::big_number();
  openssl::BigNumber second_ = openssl::big_number();
  openssl::BigNumber third_ = openssl::big_number();
};

}  // namespace mulbench::plugin
