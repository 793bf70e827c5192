#include "plugins/x25519/avr/field_checks.h"

#include <algorithm>

#include "plugins/x25519/inputs.h"
#include "plugins/x25519/oracle.h"

namespace mulbench::x25519 {
namespace {

using plugin::Bytes;
using plugin::Operands;

constexpr size_t kElementBytes = sizeof(Element);

class FieldProduct : public plugin::Arithmetic {
  [[nodiscard]] size_t result_bytes() const override { return kElementBytes; }

  Operands draw(plugin::Random& random) override {
    const auto [a, b] = carry_heavy_factors(random);
    return {{a.begin(), a.end()}, {b.begin(), b.end()}};
  }

  Bytes expected(const Operands& operands) override {
    const Element product = expected_field_product({element_of(operands.a), element_of(operands.b)});
    return {product.begin(), product.end()};
  }
};

// Its result may be any representative of the sum or the difference.
class FieldSum : public plugin::Arithmetic {
 public:
  explicit FieldSum(bool subtracts) : subtracts_(subtracts) {
    openssl::require(BN_set_bit(prime_.get(), 255) == 1 && BN_sub_word(prime_.get(), 19) == 1);
  }

 private:
  [[nodiscard]] size_t result_bytes() const override { return kElementBytes; }

  Operands draw(plugin::Random& random) override {
    Operands operands{plugin::carry_heavy_integer(kElementBytes, random),
                      plugin::carry_heavy_integer(kElementBytes, random)};
    make_valid(operands);
    return operands;
  }

  void make_valid(Operands& operands) override {
    operands.b.back() = std::min<uint8_t>(operands.b.back(), subtracts_ ? 254 : 255);
  }

  Bytes expected(const Operands& operands) override {
    const openssl::BigNumber sum = openssl::big_number(operands.a);
    openssl::require((subtracts_ ? BN_mod_sub : BN_mod_add)(sum.get(), sum.get(),
                                                            openssl::big_number(operands.b).get(),
                                                            prime_.get(), context_.get()) == 1);
    return openssl::bytes_of(*sum, kElementBytes);
  }

  bool accepts(const Operands& operands, const Bytes& result) override {
    return expected({result}) == expected(operands);
  }

  bool subtracts_;
  openssl::BigNumber prime_ = openssl::big_number();
  openssl::BigContext context_ = openssl::big_context();
};

class TimesA24 : public plugin::Product {
 public:
  TimesA24() : Product({plugin::Operation::Square, kElementBytes}) {}

 private:
  Bytes expected(const Operands& operands) override {
    return Product::expected({operands.a, {0x41, 0xdb, 0x01}});
  }
};

}  // namespace

std::unique_ptr<plugin::Arithmetic> field_product() {
  return std::make_unique<FieldProduct>();
}

void check_field_routines(const avr::Chip& chip, const avr::Image& image, uint64_t seed) {
  const auto check = [&](const char* symbol, std::unique_ptr<plugin::Arithmetic> arithmetic) {
    avr::CheckedKernel(chip, image, image.address_of(symbol), {}, std::move(arithmetic), seed)
        .check_as_usual();
  };
  check("field_add", std::make_unique<FieldSum>(false));
  check("field_subtract", std::make_unique<FieldSum>(true));
  check("long_times_a24", std::make_unique<TimesA24>());
}

}  // namespace mulbench::x25519
