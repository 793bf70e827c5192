#include "engine/plugin/product.h"

#include <algorithm>
#include <bit>

namespace mulbench::plugin {
namespace {

using openssl::require;

constexpr size_t kLongestAimed = 1024;  // bytes; a longer division would take longer than many checks

}  // namespace

Product::Product(Shape shape, Bytes modulus) : shape_(shape), modulus_(std::move(modulus)) {
  const bool fits = shape.has_modulus() && !modulus_.empty() && std::ssize(modulus_) <= shape.bytes;
  modulus_.resize(fits ? shape.bytes : 0);
}

BIGNUM* Product::load(const openssl::BigNumber& number, std::span<const uint8_t> integer) {
  require(BN_lebin2bn(integer.data(), static_cast<int>(integer.size()), number.get()) != nullptr);
  return number.get();
}

Operands Product::draw_uniformly(Random& random) {
  Operands operands{Bytes(shape_.bytes), Bytes(shape_.is_square() ? 0 : shape_.bytes)};
  fill_uniformly(operands.a, random);
  fill_uniformly(operands.b, random);
  if (shape_.has_modulus()) {
    operands.modulus.resize(shape_.bytes);
    fill_uniformly(operands.modulus, random);
    operands.modulus.back() |= 0x80U;
    make_valid(operands);
  }
  return operands;
}

Operands Product::draw(Random& random) {
  Operands operands{carry_heavy_integer(shape_.bytes, random)};
  const uint64_t choice = random();
  if (!shape_.is_square()) {
    operands.b = choice % 16 == 0 ? operands.a : carry_heavy_integer(shape_.bytes, random);
  }
  const size_t length = shape_.bytes >> (choice >> 4U) % 2;
  if ((choice >> 5U) % 8 == 0 && length <= kLongestAimed) {
    const size_t start = (choice >> 8U) % 2 == 0 ? 0 : shape_.bytes - length;
    aim_at_runs(
        std::span(operands.a).subspan(start, length),
        std::span(operands.b).subspan(shape_.is_square() ? 0 : start, shape_.is_square() ? 0 : length),
        random);
  }
  if (shape_.has_modulus()) {
    operands.modulus = carry_heavy_integer(shape_.bytes, random);
    make_valid(operands);
    aim_at_subtraction(operands, random);
  }
  return operands;
}

void Product::make_valid(Operands& operands) {
  if (!shape_.has_modulus()) {
    return;
  }
  operands.modulus = modulus_.empty() ? operands.modulus : modulus_;
  operands.modulus.at(0) |= 1U;
  const BIGNUM* modulus = load(first_, operands.modulus);
  for (Bytes* integer : {&operands.a, &operands.b}) {
    require(BN_mod(third_.get(), load(second_, *integer), modulus, context_.get()) == 1);
    *integer = openssl::bytes_of(*third_, shape_.bytes);
  }
}

// The result is 1, and the sum is more than that unless a b is below 2^bits.
void Product::need_subtraction(Operands& operands) {
  const BIGNUM* modulus = load(first_, operands.modulus);
  for (const auto& [integer, power] : {std::pair{&operands.a, 0}, {&operands.b, 8 * shape_.bytes}}) {
    require(BN_lshift(second_.get(), BN_value_one(), power) == 1 &&
            BN_mod_sub(third_.get(), modulus, second_.get(), modulus, context_.get()) == 1);
    *integer = openssl::bytes_of(*third_, shape_.bytes);
  }
}

// The sum before the final subtraction is largest for operands just below the modulus. With b = 2^bits the
// result is a, runs and all. Two factors of the modulus make the sum equal to it.
void Product::aim_at_subtraction(Operands& operands, Random& random) {
  const BIGNUM* modulus = load(first_, operands.modulus);
  const auto set = [&](Bytes& integer, bool succeeded) {
    require(succeeded && BN_nnmod(third_.get(), second_.get(), modulus, context_.get()) == 1);
    integer = openssl::bytes_of(*third_, shape_.bytes);
  };
  for (Bytes* integer : {&operands.a, &operands.b}) {
    if (random() % 3 == 0) {
      BN_set_negative(load(second_, *integer), 1);
      set(*integer, BN_sub_word(second_.get(), 1) == 1);
    }
  }
  if (const uint64_t choice = random() % 32; choice < 4) {
    set(operands.b, BN_lshift(second_.get(), BN_value_one(), 8 * shape_.bytes) == 1);
  } else if (choice < 6) {
    need_subtraction(operands);
  } else if (choice == 6) {
    set(operands.a, BN_set_word(second_.get(), 3) == 1);
    set(operands.b, BN_div_word(load(second_, operands.modulus), 3) < 3);
  }
}

// The quotient or the square root of a number with runs gives a product whose top half has them.
void Product::aim_at_runs(std::span<uint8_t> a, std::span<const uint8_t> b, Random& random) {
  const BIGNUM* wanted = load(first_, carry_heavy_integer(2 * a.size(), random));
  BIGNUM* factor = load(second_, b);
  BIGNUM* quotient = third_.get();
  if (b.empty()) {
    require(BN_set_bit(factor, (BN_num_bits(wanted) + 1) / 2) == 1);
    // Newton's steps each double the bits that are right.
    for (auto steps = std::bit_width(8 * a.size()); steps > 0 && BN_is_zero(factor) == 0; --steps) {
      require(BN_div(quotient, nullptr, wanted, factor, context_.get()) == 1 &&
              BN_add(factor, factor, quotient) == 1 && BN_rshift1(factor, factor) == 1);
    }
  }
  if (BN_is_zero(factor) != 0) {
    return;
  }
  require(BN_div(quotient, nullptr, wanted, factor, context_.get()) == 1 &&
          BN_add_word(quotient, random() % 2) == 1);
  std::copy_n(openssl::bytes_of(*quotient, a.size()).begin(), a.size(), a.begin());
}

// OpenSSL takes quadratic time unless the lengths are equal, so long operands get a top bit, whose terms are
// then taken out: (a + T)(b + T) - (a + T + b + T - T) T.
BIGNUM* Product::product_of(const Operands& operands) {
  BIGNUM* a = load(first_, operands.a);
  BIGNUM* b = load(second_, operands.b.empty() ? operands.a : operands.b);
  BIGNUM* product = third_.get();
  if (operands.a.size() <= kLongestAimed) {
    require(BN_mul(product, a, b, context_.get()) == 1);
    return product;
  }
  const int top = 8 * static_cast<int>(std::max(operands.a.size(), operands.b.size()));
  require(BN_set_bit(a, top) == 1 && BN_set_bit(b, top) == 1 && BN_mul(product, a, b, context_.get()) == 1 &&
          BN_clear_bit(b, top) == 1 && BN_add(a, a, b) == 1 && BN_lshift(a, a, top) == 1 &&
          BN_sub(product, product, a) == 1);
  return product;
}

Bytes Product::expected(const Operands& operands) {
  BIGNUM* result = product_of(operands);
  if (shape_.has_modulus()) {
    const BIGNUM* modulus = load(first_, operands.modulus);
    BIGNUM* factor = second_.get();
    require(BN_is_one(modulus) == 1
                ? BN_set_word(result, 0) == 1
                : BN_lshift(factor, BN_value_one(), 8 * shape_.bytes) == 1 &&
                      BN_mod_inverse(factor, factor, modulus, context_.get()) != nullptr &&
                      BN_mod_mul(result, result, factor, modulus, context_.get()) == 1);
  }
  return openssl::bytes_of(*result, result_bytes());
}

// By division, which is quicker than the inverse, and owes nothing to Montgomery.
bool Product::accepts(const Operands& operands, const Bytes& result) {
  if (!shape_.has_modulus()) {
    return result == expected(operands);
  }
  BIGNUM* product = product_of(operands);
  const BIGNUM* modulus = load(first_, operands.modulus);
  BIGNUM* given = load(second_, result);
  const bool is_reduced = result.size() == result_bytes() && BN_cmp(given, modulus) < 0;
  require(BN_lshift(given, given, 8 * shape_.bytes) == 1 &&
          BN_mod_sub(given, given, product, modulus, context_.get()) == 1);
  return is_reduced && BN_is_zero(given) == 1;
}

}  // namespace mulbench::plugin
