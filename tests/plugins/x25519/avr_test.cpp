#include <gtest/gtest.h>

#include "plugins/x25519/avr/avr_target.h"
#include "plugins/x25519/inputs.h"
#include "plugins/x25519/oracle.h"
#include "tests/plugins/x25519/vectors.h"

namespace mulbench::x25519 {
namespace {

AvrProgram program_for(Operation operation, const std::string& multiplier = "tuned") {
  return {{{"strategy", "tuned"}, {"multiplier", multiplier}}, operation, 1};
}

void expect_vectors(const std::vector<Vector>& vectors, size_t stride) {
  constexpr int64_t kAim = 13'000'000;
  AvrProgram program = program_for(Operation::ScalarMultiply);
  std::set<int64_t> cycles;
  for (size_t index = 0; index < vectors.size(); index += stride) {
    const auto [result, profile] = program.run_checked(vectors[index].input);
    EXPECT_EQ(result, vectors[index].result) << vectors[index].name;
    cycles.insert(profile.cycles);
  }
  ASSERT_EQ(cycles.size(), 1U);
  EXPECT_LT(*cycles.begin(), kAim);
}

TEST(X25519OnAvr, PassesRfc7748InTheSameCyclesForEveryKey) {
  expect_vectors(rfc_vectors(), 1);
}

TEST(X25519OnAvr, PassesASampleOfWycheproof) {
  if (!wycheproof_vectors()) {
    GTEST_SKIP() << kNoVectors;
  }
  expect_vectors(*wycheproof_vectors(), 29);
}

TEST(X25519OnAvr, DISABLED_PassesAllOfWycheproof) {
  if (!wycheproof_vectors()) {
    GTEST_SKIP() << kNoVectors;
  }
  expect_vectors(*wycheproof_vectors(), 1);
}

TEST(X25519OnAvr, EveryMultiplierGivesTheFieldProductAndLazyDoublingSavesInAKeyExchange) {
  for (const Choice& multiplier : avr::multiplier_axis({}).choices) {
    AvrProgram program = program_for(Operation::FieldMultiply, multiplier.name);
    for (const Input& input : field_inputs(multiplier.name == "tuned" ? 2000 : 20, 1)) {
      ASSERT_EQ(program.run_checked(input).first, expected_field_product(input)) << multiplier.name;
    }
  }
  const Input input = rfc_vectors().front().input;
  EXPECT_LT(program_for(Operation::ScalarMultiply, "lazy-doubling").run_checked(input).second.cycles,
            program_for(Operation::ScalarMultiply, "carry-catcher").run_checked(input).second.cycles);
}

// The ladder's values are as good as random, so it would never meet the long carries.
TEST(X25519OnAvr, SumsAndDifferencesHoldAtTheEdgesAndEveryTopByte) {
  const avr::Image image = program_for(Operation::ScalarMultiply).firmware().image;
  avr::KernelRunner add(avr::chip_named(kAvrTarget), image, image.address_of("field_add"), 1);
  avr::KernelRunner subtract(avr::chip_named(kAvrTarget), image, image.address_of("field_subtract"), 1);
  const auto reduced = [](const avr::Bytes& bytes) {
    Input input{.second = {1}};
    std::ranges::copy(bytes, input.first.begin());
    return expected_field_product(input);
  };
  // Written out byte by byte, with the carry out of the top worth 38.
  const auto plain_sum = [](avr::Bytes sum, const avr::Bytes& other) {
    unsigned carry = 0;
    for (int pass = 0; pass < 3; ++pass, carry *= 38) {
      for (size_t i = 0; i < sum.size(); ++i, carry >>= 8U) {
        carry += sum[i] + (pass == 0 ? other[i] : 0U);
        sum[i] = static_cast<uint8_t>(carry);
      }
    }
    return sum;
  };
  std::vector<Input> inputs = field_inputs(2048, 2);
  for (size_t index = 0; index < inputs.size(); ++index) {
    avr::Bytes a(inputs[index].first.begin(), inputs[index].first.end());
    avr::Bytes b(inputs[index].second.begin(), inputs[index].second.end());
    a.back() = index % 3 == 0 ? static_cast<uint8_t>(index) : a.back();
    ASSERT_EQ(reduced(add.run(a, b, a.size()).result), reduced(plain_sum(a, b))) << index;
    b.back() = std::min<uint8_t>(b.back(), 254);
    ASSERT_EQ(reduced(plain_sum(subtract.run(a, b, a.size()).result, b)), reduced(a)) << index;
  }
}

}  // namespace
}  // namespace mulbench::x25519
