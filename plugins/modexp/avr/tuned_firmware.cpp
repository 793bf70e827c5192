// `tuned` on an AVR: Montgomery's method on generated kernels, with a sliding window. Its time depends on
// the exponent.
//
// With n = 2h bytes and H = 256^h, a product is divided by H twice. The first time its low quarter is
// multiplied by 1/H mod N, which needs no quotient. That makes five products of h bytes where the textbook
// reduction takes six. The quotient needs only the low half of its product, so that one is cut short, after
// Mulders.
#include "plugins/modexp/avr/tuned_sizes.h"
#include "plugins/modexp/power.h"

extern "C" {
void long_multiply(uint8_t* out, const uint8_t* a, const uint8_t* b);  // of n bytes
void long_square(uint8_t* out, const uint8_t* a);
void half_multiply(uint8_t* out, const uint8_t* a, const uint8_t* b);  // of h bytes
void most_multiply(uint8_t* out, const uint8_t* a,
                   const uint8_t* b);  // of h - r bytes, where r is rest_of(h)
void rest_multiply(uint8_t* out, const uint8_t* a, const uint8_t* b);  // of r bytes
// These take a length that is a multiple of 4, and return the carry. `out` may be an operand.
uint8_t add_bytes(uint8_t* out, const uint8_t* a, const uint8_t* b, uint8_t bytes, uint8_t carry);
uint8_t subtract_bytes(uint8_t* out, const uint8_t* a, const uint8_t* b, uint8_t bytes, uint8_t borrow);
}

namespace mulbench {
namespace modexp {
namespace {

// Scratch: 5.5 n bytes. Values are below N, and stand for themselves over H^2.
class Field {
 public:
  explicit Field(const Power<uint8_t>& power)
      : modulus_(power.modulus),
        n_(power.digits),
        h_(n_ / 2),
        one_over_h_(power.scratch),
        minus_inverse_(one_over_h_ + n_),
        lower_(minus_inverse_ + h_),
        upper_(lower_ + n_),
        product_(upper_ + n_) {
    // If N x = -1 in the low bytes, then x (2 + N x) does so in twice as many.
    clear(minus_inverse_, h_);
    minus_inverse_[0] = -inverse_of(modulus_[0], NoHook{});
    for (uint8_t right = 1; right < h_; right *= 2) {
      multiply_low(product_, minus_inverse_, modulus_);
      add_digit(product_, h_, uint8_t{2});
      multiply_low(product_ + n_, minus_inverse_, product_);
      copy(minus_inverse_, product_ + n_, h_);
    }
    // 1/H mod N is (1 + N x) / H.
    set_to_one(product_, n_ + h_);
    add_multiple_and_divide(one_over_h_, product_, minus_inverse_);
  }

  uint8_t* end() const { return product_ + 2 * n_; }

  // 2^n stands for itself after so many doublings, and its eighth power is H^2. `spare` is scratch.
  [[gnu::noinline]] void enter(uint8_t* x, uint8_t* spare) const {
    uint8_t top = n_ - 1;
    while (modulus_[top] == 0) {
      --top;
    }
    clear(spare, n_);
    spare[top] = 1;
    for (uint16_t bit = 8 * top; bit < 9 * n_; ++bit) {
      bring_below_modulus(spare, add_bytes(spare, spare, spare, n_, 0));
    }
    for (uint8_t squarings = 0; squarings < 3; ++squarings) {
      square(spare, spare);
    }
    multiply(x, x, spare);
  }

  void leave(uint8_t* x) const {
    copy(product_, x, n_);
    clear(product_ + n_, n_);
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
  void bring_below_modulus(uint8_t* x, uint8_t top) const {
    while (top != 0 || !is_below_modulus(x)) {
      top -= subtract_bytes(x, x, modulus_, n_, 0);
    }
  }

  bool is_below_modulus(const uint8_t* x) const {
    uint8_t i = n_ - 1;
    while (i > 0 && x[i] == modulus_[i]) {
      --i;
    }
    return x[i] < modulus_[i];
  }

  // A B mod H. `out` has room for n bytes.
  [[gnu::noinline]] void multiply_low(uint8_t* out, const uint8_t* a, const uint8_t* b) const {
    const uint8_t rest = rest_of(h_);
    const uint8_t most = h_ - rest;
    most_multiply(out, a, b);
    if (rest > 0) {
      rest_multiply(lower_, a + most, b);
      add_bytes(out + most, out + most, lower_, rest, 0);
      rest_multiply(lower_, a, b + most);
      add_bytes(out + most, out + most, lower_, rest, 0);
    }
  }

  // (X + q N) / H, for an X of 3h bytes and the q that makes it exact. Returns the byte above the n of `out`.
  // The low h bytes add up to 0 or H, and need not be added.
  uint8_t add_multiple_and_divide(uint8_t* out, const uint8_t* x, const uint8_t* q) const {
    half_multiply(lower_, q, modulus_);
    half_multiply(upper_, q, modulus_ + h_);
    uint8_t zeros = 0;
    while (zeros < h_ && x[zeros] == 0) {
      ++zeros;
    }
    carry_into(upper_ + h_, add_bytes(upper_, upper_, lower_ + h_, h_, zeros < h_ ? 1 : 0));
    return add_bytes(out, x + h_, upper_, n_, 0);
  }

  // The sum is known to fit.
  static void carry_into(uint8_t* bytes, uint8_t carry) {
    while (carry != 0 && ++*bytes++ == 0) {
    }
  }

  // The product is below N^2, then 2NH, then 3N.
  [[gnu::noinline]] void reduce(uint8_t* out) const {
    uint8_t* const rest = product_ + h_;
    half_multiply(lower_, product_, one_over_h_);
    half_multiply(upper_, product_, one_over_h_ + h_);
    carry_into(upper_ + h_, add_bytes(upper_, upper_, lower_ + h_, h_, 0));
    const uint8_t top = add_bytes(rest + h_, rest + h_, upper_, n_, add_bytes(rest, rest, lower_, h_, 0));
    multiply_low(out, rest, minus_inverse_);
    bring_below_modulus(out, top + add_multiple_and_divide(out, rest, out));
  }

  const uint8_t* const modulus_;
  const uint8_t n_;
  const uint8_t h_;
  uint8_t* const one_over_h_;
  uint8_t* const minus_inverse_;
  uint8_t* const lower_;  // the two products of h bytes by n
  uint8_t* const upper_;
  uint8_t* const product_;
};

}  // namespace

// The odd powers of the base follow the field's scratch.
extern "C" void mulbench_modexp(const Power<uint8_t>* power) {
  const Field field(*power);
  const size_t n = power->digits;
  uint8_t* const x = power->result;
  uint8_t* const table = field.end();
  const uint8_t width = window_for(power->exponent_bits);
  copy(table, power->base, n);
  field.enter(table, x);
  if (width > 1) {
    field.square(x, table);
    for (uint8_t index = 1; index < 1 << (width - 1); ++index) {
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
    field.enter(x, table);
  }
  field.leave(x);
}

}  // namespace modexp
}  // namespace mulbench
