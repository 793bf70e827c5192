// Multiplication by a number-theoretic transform, after Pollard, "The fast Fourier transform in a finite
// field". The words are the coefficients of two polynomials. Modulo each of three primes, both are evaluated
// at N >= 2n roots of unity, the values are multiplied, and the product is interpolated. A coefficient of it
// is below n 2^128, so its three remainders determine it. This takes some N log N word products.
#pragma once

#include <array>
#include <bit>

#include "engine/cpu/team.h"
#include "engine/support/bounds.h"
#include "plugins/multiprecision/cpu/roots.h"

namespace mulbench::multiprecision {

// Montgomery's arithmetic modulo a prime below 2^62.
template <typename Words>
struct PrimeField {
  Words words;
  Word prime;
  Word inverse;  // of the prime, modulo 2^64

  [[nodiscard]] Word add(Word x, Word y) const { return subtract(x, prime - y); }
  [[nodiscard]] Word subtract(Word x, Word y) const { return std::min(x - y, x - y + prime); }
  // x y / 2^64, where x is any word and y is below the prime.
  [[nodiscard]] Word multiply(Word x, Word y) const {
    const Wide product = words.product(x, y);
    return subtract(high_of(product),
                    high_of(words.product(low_of(words.product(low_of(product), inverse)), prime)));
  }
  // What multiply() needs as y, in order to multiply by `factor`.
  [[nodiscard]] Word scaled(Word factor) const { return low_of((Wide{factor} << kWordBits) % prime); }
};

template <typename Words>
class Ntt {
 public:
  // Each is 1 modulo 2^17, which is the longest transform.
  static constexpr std::array<Word, 3> kPrimes{0x3fff'ffff'ffb8'0001, 0x3fff'ffff'ffbe'0001,
                                               0x3fff'ffff'ffe8'0001};

  Ntt(const Words& words, size_t n) : n_(n), length_(std::bit_ceil(2 * n)), y_(length_) {
    MULBENCH_BOUND((kPrimes[0] | kPrimes[1] | kPrimes[2]) % length_ == 1);
    for (size_t index = 0; index < kPrimes.size(); ++index) {
      const Word prime = kPrimes.at(index);
      Residues& each = residues_.emplace_back(Residues{{words, prime, 0 - minus_inverse(prime)},
                                                       twiddles(prime, length_ / 2),
                                                       std::vector<Word>(length_)});
      for (Word& twiddle : each.twiddles) {
        twiddle = each.field.scaled(twiddle);
      }
      // The pointwise product divides by 2^64, and the way back multiplies by the length.
      each.rescale = each.field.scaled(each.field.scaled(inverse_mod(length_, prime)));
      for (size_t earlier = 0; earlier < index; ++earlier) {
        each.over_prime.at(earlier) = each.field.scaled(inverse_mod(kPrimes.at(earlier), prime));
      }
    }
  }

  void multiply(Word* r, const Word* a, const Word* b, const cpu::Crew& crew) {
    for (Residues& each : residues_) {
      evaluate(each, each.x.data(), a, crew);
      if (a != b) {
        evaluate(each, y_.data(), b, crew);
      }
      const Word* y = a == b ? each.x.data() : y_.data();
      for (auto [i, end] = crew.share(length_); i < end; ++i) {
        each.x[i] = each.field.multiply(each.field.multiply(each.x[i], y[i]), each.rescale);
      }
      interpolate(each, crew);
    }
    if (crew.member() == 0) {
      combine(r);
    }
    crew.meet();
  }

 private:
  struct Residues {
    PrimeField<Words> field;
    std::vector<Word> twiddles;
    std::vector<Word> x;
    Word rescale = 0;
    std::array<Word, 2> over_prime = {};
  };

  // Calls butterfly(u, v, w) for this thread's share of the pairs that are `half` apart.
  template <typename Butterfly>
  void level(const Residues& each, Word* x, size_t half, const cpu::Crew& crew, Butterfly butterfly) const {
    const int shift = std::countr_zero(half);
    for (auto [pair, end] = crew.share(length_ / 2); pair < end; ++pair) {
      const size_t block = pair >> shift;
      Word* const u = x + pair + (block << shift);
      butterfly(u[0], u[half], each.twiddles[block]);
    }
    crew.meet();
  }

  void evaluate(const Residues& each, Word* x, const Word* a, const cpu::Crew& crew) const {
    const Word one = each.twiddles[0];
    for (auto [i, end] = crew.share(length_); i < end; ++i) {
      x[i] = i < n_ ? each.field.multiply(a[i], one) : 0;
    }
    crew.meet();
    for (size_t half = length_ / 2; half > 0; half /= 2) {
      level(each, x, half, crew, [field = each.field](Word& u, Word& v, Word w) {
        const Word term = field.multiply(v, w);
        v = field.subtract(u, term);
        u = field.add(u, term);
      });
    }
  }

  // The same steps transposed, which evaluates once more. That leaves coefficient i at N - i, times N.
  void interpolate(Residues& each, const cpu::Crew& crew) const {
    crew.meet();
    for (size_t half = 1; half < length_; half *= 2) {
      level(each, each.x.data(), half, crew, [field = each.field](Word& u, Word& v, Word w) {
        const Word difference = field.subtract(u, v);
        u = field.add(u, v);
        v = field.multiply(difference, w);
      });
    }
  }

  // Garner's form of the Chinese remainder theorem: a coefficient is v0 + p0 v1 + p0 p1 v2.
  void combine(Word* r) const {
    constexpr Wide kTwoPrimes = Wide{kPrimes[0]} * kPrimes[1];
    const Words& words = residues_[0].field.words;
    Wide carry = 0;
    for (size_t i = 0; i < 2 * n_; ++i) {
      std::array<Word, 3> v{};
      for (size_t index = 0; index < v.size(); ++index) {
        const Residues& each = residues_[index];
        v[index] = each.x[(length_ - i) & (length_ - 1)];
        for (size_t earlier = 0; earlier < index; ++earlier) {  // whose primes are smaller
          v[index] = each.field.multiply(each.field.subtract(v[index], v[earlier]), each.over_prime[earlier]);
        }
      }
      const Wide sum =
          carry + v[0] + words.product(v[1], kPrimes[0]) + words.product(v[2], low_of(kTwoPrimes));
      r[i] = low_of(sum);
      carry = high_of(sum) + words.product(v[2], high_of(kTwoPrimes));
    }
  }

  size_t n_;
  size_t length_;
  std::vector<Residues> residues_;
  std::vector<Word> y_;
};

}  // namespace mulbench::multiprecision
