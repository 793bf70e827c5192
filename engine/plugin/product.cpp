#include "engine/plugin/product.h"

#include <algorithm>
#include <bit>

namespace mulbench::plugin {
namespace {

using openssl::require;

constexpr size_t kLongestAimed = 1024;  // bytes; a longer division would take longer than many checks

}  // namespace

BIGNUM* Product::load(const openssl::BigNumber& number, std::span<const uint8_t> integer) {
  require(BN_lebin2bn(integer.data(), static_cast<int>(integer.size()), number.get()) != nullptr);
  return number.get();
}

Operands Product::draw_uniformly(Random& random) {
  Operands operands{Bytes(shape_.bytes), Bytes(shape_.is_square() ? 0 : shape_.bytes)};
  fill_uniformly(operands.a, random);
  fill_uniformly(operands.b, random);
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
  return operands;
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

Bytes Product::expected(const Operands& operands) {
  const BIGNUM* a = load(first_, operands.a);
  require((operands.b.empty() ? BN_sqr(third_.get(), a, context_.get())
                              : BN_mul(third_.get(), a, load(second_, operands.b), context_.get())) == 1);
  return openssl::bytes_of(*third_, result_bytes());
}

}  // namespace mulbench::plugin
