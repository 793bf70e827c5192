// Long multiplication and Montgomery's product, with OpenSSL as its oracle.
#pragma once

#include "engine/plugin/openssl.h"
#include "engine/plugin/operands.h"

namespace mulbench::plugin {

// Montgomery's product is a b / 2^bits modulo an odd number, for a and b below that.
enum class Operation : uint8_t { Square, Multiply, Montgomery };

struct Shape {
  Operation operation = Operation::Square;
  int bytes = 0;  // of one operand

  [[nodiscard]] bool is_square() const { return operation == Operation::Square; }
  [[nodiscard]] bool has_modulus() const { return operation == Operation::Montgomery; }
  [[nodiscard]] int result_bytes() const { return has_modulus() ? bytes : 2 * bytes; }
  auto operator<=>(const Shape&) const = default;
};

class Product : public Arithmetic {
 public:
  // Without a modulus that fits the shape, each input has one of its own.
  explicit Product(Shape shape, Bytes modulus = {});

  [[nodiscard]] size_t result_bytes() const override { return shape_.result_bytes(); }
  // Some are chosen so that their product, or that of their halves, has long runs.
  Operands draw(Random& random) override;
  Operands draw_uniformly(Random& random);
  // Sets a and b so that Montgomery's product has to subtract the modulus, which few inputs do if that is
  // short.
  void need_subtraction(Operands& operands);
  void make_valid(Operands& operands) override;
  Bytes expected(const Operands& operands) override;
  bool accepts(const Operands& operands, const Bytes& result) override;

 private:
  void aim_at_runs(std::span<uint8_t> a, std::span<const uint8_t> b, Random& random);
  void aim_at_subtraction(Operands& operands, Random& random);
  BIGNUM* product_of(const Operands& operands);
  static BIGNUM* load(const openssl::BigNumber& number, std::span<const uint8_t> integer);

  Shape shape_;
  Bytes modulus_;
  openssl::BigContext context_ = openssl::big_context();
  openssl::BigNumber first_ = openssl::big_number();
  openssl::BigNumber second_ = openssl::big_number();
  openssl::BigNumber third_ = openssl::big_number();
};

}  // namespace mulbench::plugin
