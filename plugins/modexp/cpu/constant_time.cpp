#include "plugins/modexp/cpu/constant_time.h"

#include <cstring>
#include <memory>

#include "plugins/modexp/cpu/fixed_window.h"
#include "plugins/modexp/cpu/orup_field.h"

namespace mulbench::modexp {

namespace {

using Integer = std::vector<uint64_t>;

// Zeros, from a 64-byte boundary. A copy shares them.
class Memory {
 public:
  explicit Memory(size_t words) : lines_(std::make_shared<std::vector<Line>>(words / kLanes + 1)) {}
  [[nodiscard]] uint64_t* at(size_t word) const { return reinterpret_cast<uint64_t*>(lines_->data()) + word; }

 private:
  struct alignas(64) Line {
    uint64_t words[kLanes];
  };
  std::shared_ptr<std::vector<Line>> lines_;
};

// X + carry 2^(64 n) is below 2N, and becomes X mod N.
void reduce_once(uint64_t* x, uint64_t carry, const Integer& modulus) {
  const uint64_t borrow = subtract(x, modulus.data(), modulus.size());
  add_row(x, modulus.data(), modulus.size(), borrow - carry, NoHook{});
}

// 2^exponent mod N, by doubling, since a division would branch.
Integer power_of_two(size_t exponent, const Integer& modulus) {
  Integer x(modulus.size());
  x.back() = 1;
  for (size_t reached = 64 * (x.size() - 1); reached < exponent; ++reached) {
    reduce_once(x.data(), add(x.data(), x.data(), x.size()), modulus);
  }
  return x;
}

// Returns the length to work with.
size_t make_ready(SecretPower& power, size_t bits) {
  bits = std::max<size_t>(bits, 1);
  power.exponent.resize(bits / 8 + 2);
  power.result.resize(power.modulus.size());
  return bits;
}

[[gnu::noinline]] void select_words(uint64_t* out, const uint64_t* table, size_t entries, size_t size,
                                    uint64_t wanted) {
  using Pair [[gnu::vector_size(16), gnu::aligned(8), gnu::may_alias]] = uint64_t;
  Pair masks[64];
  for (uint64_t entry = 0; entry < entries; ++entry) {
    uint64_t mask = -(((entry ^ wanted) - 1) >> 63U);
    asm("" : "+r"(mask));  // or the compiler might branch on it
    masks[entry] = Pair{mask, mask};
  }
  // Eight words at a time, which may reach past the end of an entry.
  for (size_t word = 0; word < size; word += 8) {
    Pair kept[4]{};
    for (size_t entry = 0; entry < entries; ++entry) {
#pragma GCC unroll 4
      for (size_t pair = 0; pair < 4; ++pair) {
        kept[pair] |= masks[entry] & reinterpret_cast<const Pair*>(table + entry * size + word)[pair];
      }
    }
    std::memcpy(out + word, kept, sizeof kept);
  }
}

// Every window of each lane's exponent. A vector that is read just after its lanes were written would wait
// for them.
void spread_windows(uint64_t* windows, std::span<const SecretPower> powers, size_t bits, size_t width) {
  for (size_t low = 0; low < bits; low += width, windows += kLanes) {
    for (size_t lane = 0; lane < powers.size(); ++lane) {
      windows[lane] = window_at(powers[lane].exponent, low, width);
    }
    if (powers.size() == 1) {
      std::fill_n(windows + 1, kLanes - 1, windows[0]);
    }
  }
}

struct BatchField {
  const DigitKernels& kernels;
  BatchModuli moduli;

  [[nodiscard]] size_t digits() const { return moduli.blocks * kBlock; }
  [[nodiscard]] size_t size() const { return digits() * kLanes; }
  void multiply(uint64_t* out, const uint64_t* a, const uint64_t* b) const {
    kernels.batch_product(out, a, b, moduli);
  }
  void square(uint64_t* out, const uint64_t* a) const { kernels.batch_square(out, a, moduli); }

  void put(uint64_t* lanes, size_t lane, std::span<const uint64_t> words) const {
    std::array<uint64_t, 8 * kBlock> row;
    repack<kDigit, 64>(row.data(), digits(), words.data(), words.size());
    for (size_t digit = 0; digit < digits(); ++digit) {
      lanes[digit * kLanes + lane] = row[digit];
    }
  }

  void take(std::span<uint64_t> words, const uint64_t* lanes, size_t lane) const {
    std::array<uint64_t, 8 * kBlock> row;
    for (size_t digit = 0; digit < digits(); ++digit) {
      row[digit] = lanes[digit * kLanes + lane];
    }
    repack<64, kDigit>(words.data(), words.size(), row.data(), digits());
  }
};

}  // namespace

std::function<void()> on_words(SecretPower& power, const cpu::MontgomeryKernels& kernels,
                               size_t padded_words) {
  const size_t bits = make_ready(power, power.exponent_bits);
  const size_t n = power.modulus.size();
  const size_t width = fixed_window_width(bits, 6 * padded_words);
  const size_t room = padded_words + 8;  // for select_words()
  const Memory memory((8 + (size_t{1} << width)) * room);
  uint64_t* const modulus = memory.at(0);
  uint64_t* const r_squared = memory.at(room);
  uint64_t* const one = memory.at(2 * room);
  copy(modulus, power.modulus.data(), n);
  copy(r_squared, power_of_two(128 * padded_words, power.modulus).data(), n);
  *one = 1;
  const Wide<uint64_t> inverse = minus_inverse_of(modulus);
  const ScalarField field{kernels,
                          {modulus,
                           0,
                           memory.at(3 * room),
                           {static_cast<uint64_t>(inverse), high_of<uint64_t>(inverse)},
                           padded_words}};
  return [=, &power] {
    uint64_t* const x = memory.at(5 * room);
    uint64_t* const table = memory.at(7 * room);
    clear(x, padded_words);
    copy(x, power.base.data(), n);
    field.multiply(table, one, r_squared);
    field.multiply(table + padded_words, x, r_squared);
    raise_in_fixed_windows(field, x, memory.at(6 * room), table, bits, width,
                           [&](uint64_t* out, size_t window) {
                             select_words(out, table, size_t{1} << width, padded_words,
                                          window_at(power.exponent, window * width, width));
                           });
    field.multiply(x, x, one);  // at most N
    reduce_once(x, 0, power.modulus);
    copy(power.result.data(), x, n);
  };
}

std::function<void()> on_digits(SecretPower& power, const DigitKernels& kernels) {
  const size_t bits = make_ready(power, power.exponent_bits);
  const size_t n = power.modulus.size();
  OrupField field(kernels.constant_time_product, 64 * n);
  const size_t size = field.size();
  const size_t width = fixed_window_width(bits, 5 * field.modulus.digits);
  const Memory memory((7 + (size_t{1} << width)) * size);
  const Memory windows((bits / width + 1) * kLanes);
  uint64_t* const r_squared = memory.at(3 * size);
  uint64_t* const x = memory.at(4 * size);
  field.set_modulus(power.modulus.data(), n, memory.at(0), x);
  repack<kDigit, 64>(r_squared, size, power_of_two(2 * kDigit * field.modulus.digits, power.modulus).data(),
                     n);
  return [=, &power, &kernels] {
    uint64_t* const factor = memory.at(5 * size);
    uint64_t* const table = memory.at(7 * size);
    spread_windows(windows.at(0), {&power, 1}, bits, width);
    set_to_one(x, size);
    field.multiply(table, x, r_squared);
    repack<kDigit, 64>(x, size, power.base.data(), n);
    field.multiply(table + size, x, r_squared);
    raise_in_fixed_windows(field, x, factor, table, bits, width, [&](uint64_t* out, size_t window) {
      kernels.select(out, table, size_t{1} << width, size / kLanes, windows.at(window * kLanes));
    });

    // Times 2^128, which two of Montgomery's steps modulo N itself take off again. They leave less than 2N.
    clear(factor, size);
    factor[128 / kDigit] = uint64_t{1} << 128 % kDigit;
    field.multiply(x, x, factor);
    uint64_t* const wide = table;
    repack<64, kDigit>(wide, n + 3, x, size);
    const uint64_t inverse = -inverse_of(power.modulus[0], NoHook{});
    for (size_t i = 0; i < 2; ++i) {
      add_digit(wide + n + i, 3 - i, add_row(wide + i, power.modulus.data(), n, wide[i] * inverse, NoHook{}));
    }
    reduce_once(wide + 2, wide[n + 2], power.modulus);
    copy(power.result.data(), wide + 2, n);
  };
}

// A lane without a power keeps a modulus of zero, and its digits stay zero.
std::function<void()> on_lanes(std::span<SecretPower> powers, const DigitKernels& kernels) {
  size_t bits = std::ranges::max(powers, {}, &SecretPower::exponent_bits).exponent_bits;
  size_t words = 0;
  for (SecretPower& power : powers) {
    bits = make_ready(power, bits);
    words = std::max(words, power.modulus.size());
  }
  BatchField field{kernels,
                   {(64 * words + 2 + kDigit * kBlock - 1) / (kDigit * kBlock), nullptr, nullptr, nullptr}};
  const size_t size = field.size();
  const size_t width = fixed_window_width(bits, 4 * field.digits());
  const Memory memory((7 + (size_t{1} << width)) * size);
  const Memory windows((bits / width + 1) * kLanes);
  uint64_t* const moduli = memory.at(0);
  uint64_t* const r_squared = memory.at(size);
  uint64_t* const inverses = memory.at(2 * size);
  field.moduli = {field.moduli.blocks, moduli, inverses, memory.at(3 * size)};
  for (size_t lane = 0; lane < powers.size(); ++lane) {
    const Integer& modulus = powers[lane].modulus;
    field.put(moduli, lane, modulus);
    field.put(r_squared, lane, power_of_two(2 * kDigit * field.digits(), modulus));
    inverses[lane] = -inverse_of(modulus[0], NoHook{});
  }
  return [=, &kernels] {
    uint64_t* const x = memory.at(5 * size);
    uint64_t* const factor = memory.at(6 * size);
    uint64_t* const table = memory.at(7 * size);
    const auto times_one = [&](uint64_t* out, const uint64_t* a) {
      clear(factor, size);
      std::fill_n(factor, kLanes, 1);
      field.multiply(out, a, factor);
    };
    spread_windows(windows.at(0), powers, bits, width);
    times_one(table, r_squared);
    for (size_t lane = 0; lane < powers.size(); ++lane) {
      field.put(x, lane, powers[lane].base);
    }
    field.multiply(table + size, x, r_squared);
    raise_in_fixed_windows(field, x, factor, table, bits, width, [&](uint64_t* out, size_t window) {
      kernels.select(out, table, size_t{1} << width, field.digits(), windows.at(window * kLanes));
    });
    times_one(x, x);  // at most N
    for (size_t lane = 0; lane < powers.size(); ++lane) {
      field.take(powers[lane].result, x, lane);
      reduce_once(powers[lane].result.data(), 0, powers[lane].modulus);
    }
  };
}

}  // namespace mulbench::modexp
