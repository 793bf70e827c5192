// `tuned` on an AVR: Montgomery's method on generated kernels, with a sliding window. Its time depends on
// the exponent.
//
// With n = 2h bytes and H = 256^h, a product is divided by H twice. The first time its low quarter is
// multiplied by 1/H mod N, which needs no quotient. That makes five products of h bytes where the textbook
// reduction takes six.
#include "plugins/modexp/power.h"

extern "C" {
void long_multiply(uint8_t* out, const uint8_t* a, const uint8_t* b);  // of n bytes
void long_square(uint8_t* out, const uint8_t* a);
void half_multiply(uint8_t* out, const uint8_t* a, const uint8_t* b);  // of h bytes
// Both take a length that is a multiple of 4, and return the carry.
uint8_t add_into(uint8_t* sum, const uint8_t* other, uint8_t bytes);
uint8_t subtract_from(uint8_t* difference, const uint8_t* other, uint8_t bytes);
}

namespace mulbench {
namespace modexp {
namespace {

constexpr uint8_t kWindow = 4;
constexpr size_t kShortExponent = 32;  // a table does not pay up to this many bits

// Scratch: 4.5 n + 1 bytes. Values are below N, and stand for themselves over H^2.
class Field {
 public:
  explicit Field(const Power<uint8_t>& power)
      : modulus_(power.modulus),
        n_(power.digits),
        h_(n_ / 2),
        one_over_h_(power.scratch),
        minus_inverse_(one_over_h_ + n_),
        part_(minus_inverse_ + h_),
        product_(part_ + n_) {
    // Halving 1 modulo N adds N just where -1/N mod H has a one bit.
    set_to_one(one_over_h_, n_);
    for (uint16_t bit = 0; bit < 8 * h_; ++bit) {
      const uint8_t odd = one_over_h_[0] & 1;
      minus_inverse_[bit / 8] = minus_inverse_[bit / 8] >> 1 | odd << 7;
      halve(one_over_h_, odd != 0 ? add_into(one_over_h_, modulus_, n_) : 0);
    }
  }

  uint8_t* end() const { return product_ + 2 * n_ + 1; }

  void enter(uint8_t* x) const {
    for (uint16_t bit = 0; bit < 8 * n_; ++bit) {
      bring_below_modulus(x, add_into(x, x, n_));
    }
  }

  void leave(uint8_t* x) const {
    for (uint8_t i = 0; i < n_; ++i) {
      product_[i] = x[i];
      product_[n_ + i] = 0;
    }
    reduce(x);
  }

  void multiply(uint8_t* out, const uint8_t* a, const uint8_t* b) const {
    long_multiply(product_, a, b);
    reduce(out);
  }

  void square(uint8_t* out, const uint8_t* a) const {
    long_square(product_, a);
    reduce(out);
  }

 private:
  void halve(uint8_t* x, uint8_t carry) const {
    for (uint8_t i = n_; i-- > 0;) {
      const uint8_t byte = x[i];
      x[i] = byte >> 1 | carry << 7;
      carry = byte & 1;
    }
  }

  void bring_below_modulus(uint8_t* x, uint8_t top) const {
    while (top != 0 || !is_below_modulus(x)) {
      top -= subtract_from(x, modulus_, n_);
    }
  }

  bool is_below_modulus(const uint8_t* x) const {
    uint8_t i = n_ - 1;
    while (i > 0 && x[i] == modulus_[i]) {
      --i;
    }
    return x[i] < modulus_[i];
  }

  // The product gains H times `factor` (h bytes) times `wide` (n bytes).
  void add_product(const uint8_t* factor, const uint8_t* wide) const {
    for (uint8_t at = 0; at < n_; at += h_) {
      uint8_t* const sum = product_ + h_ + at;
      half_multiply(part_, factor, wide + at);
      if (add_into(sum, part_, n_) != 0) {
        for (uint8_t* byte = sum + n_; ++*byte == 0; ++byte) {
        }
      }
    }
  }

  // The product is below N^2, then 2NH, then 3N.
  void reduce(uint8_t* out) const {
    product_[2 * n_] = 0;
    add_product(product_, one_over_h_);
    half_multiply(out, product_ + h_, minus_inverse_);
    add_product(out, modulus_);
    copy(out, product_ + n_, n_);
    bring_below_modulus(out, product_[2 * n_]);
  }

  const uint8_t* const modulus_;
  const uint8_t n_;
  const uint8_t h_;
  uint8_t* const one_over_h_;
  uint8_t* const minus_inverse_;
  uint8_t* const part_;
  uint8_t* const product_;
};

}  // namespace

// The odd powers of the base follow the field's scratch.
extern "C" void mulbench_modexp(const Power<uint8_t>* power) {
  const Field field(*power);
  const size_t n = power->digits;
  uint8_t* const x = power->result;
  uint8_t* const table = field.end();
  const uint8_t width = power->exponent_bits <= kShortExponent ? 1 : kWindow;
  copy(table, power->base, n);
  field.enter(table);
  if (width > 1) {
    field.square(x, table);
    for (uint8_t index = 1; index < 1 << (kWindow - 1); ++index) {
      field.multiply(table + index * n, table + (index - 1) * n, x);
    }
  }

  const auto bit_at = [power](size_t bit) -> uint8_t { return power->exponent[bit / 8] >> bit % 8 & 1; };
  for (size_t left = power->exponent_bits; left > 0;) {
    // One zero, or the longest window that starts and ends with a one.
    uint8_t length = bit_at(left - 1) == 0 ? 1 : left < width ? left : width;
    while (length > 1 && bit_at(left - length) == 0) {
      --length;
    }
    const bool first = left == power->exponent_bits;
    uint8_t window = 0;
    for (; length > 0; --length) {
      window = 2 * window + bit_at(--left);
      if (!first) {
        field.square(x, x);
      }
    }
    if (first) {
      copy(x, table + window / 2 * n, n);
    } else if (window != 0) {
      field.multiply(x, x, table + window / 2 * n);
    }
  }
  if (power->exponent_bits == 0) {
    set_to_one(x, n);
    field.enter(x);
  }
  field.leave(x);
}

}  // namespace modexp
}  // namespace mulbench
