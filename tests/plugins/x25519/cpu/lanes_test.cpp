// The code for 52-bit multipliers: through its twin everywhere, and on the real instructions where they are.
#include <random>

#include <gtest/gtest.h>

#include "engine/plugin/openssl.h"
#include "plugins/x25519/cpu/kernel_loops.h"
#include "plugins/x25519/cpu/lane_ladders.h"
#include "plugins/x25519/inputs.h"
#include "plugins/x25519/oracle.h"
#include "tests/plugins/x25519/vectors.h"

namespace mulbench::x25519 {
namespace {

using Twin = LaneLadders<cpu::PortableDigits>;
using TwinField = Twin::Field;

std::vector<Kernel> lane_ladders() {
  std::vector<Kernel> all{scalar_multiply_singly<Twin::one_ladder>,
                          scalar_multiply_in_groups<8, Twin::eight_ladders>};
#ifdef MULBENCH_X86_KERNELS
  if (cpu::is_detected(cpu::CodePath::Ifma)) {
    all.insert(all.end(), {ifma_kernels().scalar_multiply, ifma_batch_kernels().scalar_multiply});
  }
#endif
  return all;
}

void expect_vectors(const std::vector<Vector>& vectors) {
  std::vector<Input> inputs(vectors.size());
  std::ranges::transform(vectors, inputs.begin(), &Vector::input);
  for (const Kernel kernel : lane_ladders()) {
    std::vector<Element> results(inputs.size());
    kernel(inputs, results);
    for (size_t i = 0; i < vectors.size(); ++i) {
      EXPECT_EQ(results[i], vectors[i].result) << vectors[i].name;
    }
  }
}

TEST(LaneLadders, PassRfc7748) {
  expect_vectors(rfc_vectors());
}

TEST(LaneLadders, PassWycheproof) {
  const auto vectors = wycheproof_vectors();
  if (!vectors) {
    GTEST_SKIP() << kNoVectors;
  }
  expect_vectors(*vectors);
}

TEST(LaneLadders, TakeBatchesOfEverySize) {
  for (size_t size = 1; size <= kSharedInversion + 1; ++size) {
    std::vector<Vector> vectors;
    for (const Input& input : scalar_inputs(size, size)) {
      vectors.push_back({"one of " + std::to_string(size), input, expected_scalar_product(input)});
    }
    expect_vectors(vectors);
  }
}

// Modulo p, by OpenSSL.
class Residue {
 public:
  explicit Residue(const Words& words) : Residue(openssl::big_number(bytes_of(words))) {}
  Residue(const TwinField::Value& value, size_t lane) : Residue(Words{}) {
    for (int limb = 4; limb >= 0; --limb) {
      *this = *this * Residue(Words{uint64_t{1} << 51}) + Residue(Words{value.limb[limb][lane]});
    }
  }

  Residue operator+(const Residue& other) const { return with(BN_mod_add, other); }
  Residue operator-(const Residue& other) const { return with(BN_mod_sub, other); }
  Residue operator*(const Residue& other) const { return with(BN_mod_mul, other); }
  bool operator==(const Residue& other) const { return BN_is_zero((*this - other).number_.get()) == 1; }

 private:
  explicit Residue(std::shared_ptr<BIGNUM> number) : number_(std::move(number)) {}

  Residue with(decltype(&BN_mod_add) operation, const Residue& other) const {
    Residue result(Words{});
    openssl::require(operation(result.number_.get(), number_.get(), other.number_.get(),
                               openssl::big_number(bytes_of(kPrime)).get(),
                               openssl::big_context().get()) == 1);
    return result;
  }

  std::shared_ptr<BIGNUM> number_;
};

// Each limb is at an edge of a digit, or at the largest that the bounds allow.
TwinField::Value edge_limbs(uint64_t largest, std::mt19937_64& random) {
  const std::array<uint64_t, 8> edges{
      0, 1, TwinField::kMask - 19, TwinField::kMask, TwinField::kMask + 1, largest, largest, largest - 1};
  TwinField::Value value{};
  for (Words8& limb : value.limb) {
    for (size_t lane = 0; lane < 8; ++lane) {
      limb[lane] = lane == 0 ? largest : edges[random() % edges.size()];
    }
  }
  return value;
}

TEST(LaneField, IsRightAndTightAtItsBounds) {
  std::mt19937_64 random(1);
  for (int round = 0; round < 60; ++round) {
    const TwinField::Value a = edge_limbs(cpu::kDigitMask, random);
    const TwinField::Value b = edge_limbs(cpu::kDigitMask, random);
    const TwinField::Value wide = edge_limbs(TwinField::kWideLimit, random);
    const TwinField::Value other = edge_limbs(TwinField::kWideLimit, random);
    const TwinField::Value widest = edge_limbs(INT64_MAX, random);
    std::array<TwinField::Value, 3> products{};
    std::array<TwinField::Value, 4> tight{};
    TwinField::multiply(products[0], a, b);
    TwinField::multiply_soonest(products[1], a, b);
    TwinField::square(products[2], a);
    TwinField::add_and_subtract(tight[0], tight[1], wide, other);
    TwinField::multiply_small_add(tight[2], a, kA24Plus1, wide);
    TwinField::multiply_small_add(tight[3], widest, Words8{} + kA24Plus1, widest);
    const Eight<Words> stored = Twin::apart(widest);
    const Residue small(Words{kA24Plus1});
    for (size_t lane = 0; lane < 8; ++lane) {
      const auto of = [&](const TwinField::Value& value) { return Residue(value, lane); };
      ASSERT_TRUE(of(products[0]) == of(a) * of(b) && of(products[1]) == of(a) * of(b) &&
                  of(products[2]) == of(a) * of(a));
      ASSERT_TRUE(of(tight[0]) == of(wide) + of(other) && of(tight[1]) == of(wide) - of(other));
      ASSERT_TRUE(of(tight[2]) == of(a) * small + of(wide) &&
                  of(tight[3]) == of(widest) * small + of(widest));
      ASSERT_TRUE(Residue(stored[lane]) == of(widest));
    }
    for (const TwinField::Value& value : tight) {
      ASSERT_FALSE(cpu::PortableDigits::has_any(
          value.limb[0] | value.limb[1] | value.limb[2] | value.limb[3] | value.limb[4], ~cpu::kDigitMask));
    }
  }
}

}  // namespace
}  // namespace mulbench::x25519
