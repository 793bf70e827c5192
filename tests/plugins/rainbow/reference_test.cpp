// The plain host code, which every strategy is judged by.
#include <numeric>

#include <gtest/gtest.h>

#include "engine/hex.h"
#include "engine/plugin/study.h"
#include "plugins/rainbow/inputs.h"
#include "plugins/rainbow/oracle/field.h"
#include "plugins/rainbow/oracle/signer.h"
#include "plugins/rainbow/oracle/verifier.h"
#include "tests/support/expect_error.h"

namespace mulbench::rainbow {
namespace {

TEST(RainbowReference, TheFieldIsRainbowsTower) {
  EXPECT_EQ(product(0x10, 0x10), 0x18);
  EXPECT_EQ(product(0x26, 0x13), 0x51);
  EXPECT_EQ(product(0x53, 0xca), 0x0d);  // 1 in the field of AES
}

TEST(RainbowReference, KeysHaveThePapersSizesAndPieces) {
  const KeyPair keys(kIc, Bytes(kSeedBytes));
  EXPECT_EQ(keys.public_key.size(), 192'241);
  const auto sizes_of = [](const Pieces& pieces) {
    std::map<size_t, int> counts;
    for (const Bytes& piece : pieces) {
      ++counts[piece.size()];
    }
    return counts;
  };
  EXPECT_EQ(sizes_of(verifying_pieces({false, Strategy::LogTable}, keys.public_key)),
            (std::map<size_t, int>{{88 * 48, 1}, {44 * 48, 89}, {48, 1}}));
  // 143,384 bytes, and 16 for salt and vinegar.
  EXPECT_EQ(sizes_of(signing_pieces({true, Strategy::LogTable}, keys.secret)),
            (std::map<size_t, int>{{88 * 88, 1},
                                   {48 * 48, 1},
                                   {88, 1},
                                   {48, 1},
                                   {24 * 24, 2},
                                   {40 * 24, 25},
                                   {410 * 24, 2},
                                   {64 * 24, 25},
                                   {1040 * 24, 2},
                                   {24, 2},
                                   {16, 1}}));
}

// From a separate Python model of the derivation in docs/rainbow.md. Stored runs rely on it staying the same.
TEST(RainbowReference, ASeedGivesTheDocumentedSignature) {
  Bytes seed(kSeedBytes);
  std::iota(seed.begin(), seed.end(), 0);
  EXPECT_EQ(hex_of_bytes(sign(secret_key_from(kSmall, seed), Bytes{'a', 'b', 'c'}).signature),
            "ffe8997c58ae11e143b9052447054aadddaea39038596d9ae41f9d11d6e8eb3b0ea9c0deac7967fd8e19bfb7");
}

TEST(RainbowReference, AnyParametersSignAndVerify) {
  for (const Parameters& parameters : {Parameters{2, 2, 2}, Parameters{3, 1, 4}, Parameters{21, 7, 29}}) {
    const KeyPair keys(parameters, Bytes(kSeedBytes, 7));
    const Bytes message{1, 2, 3};
    const Bytes signature = sign(keys.secret, message).signature;
    EXPECT_TRUE(verify(parameters, keys.public_key, message, signature));
    EXPECT_FALSE(verify(parameters, keys.public_key, Bytes{1, 2}, signature));
    for (size_t byte = 0; byte < signature.size(); ++byte) {
      Bytes altered = signature;
      altered[byte] ^= 0x10;
      EXPECT_FALSE(verify(parameters, keys.public_key, message, altered)) << byte;
    }
  }
}

TEST(RainbowReference, AWrongAnswerIsCaught) {
  const Workload signing({true, Strategy::Tuned, kSmall}, 1, 1);
  EXPECT_ERROR(plugin::WrongResult, signing.check(0, signing.jobs()[0]), "does not verify");

  // A job starts with the wrong verdict, so that a machine cannot pass by doing nothing.
  const Workload verifying({false, Strategy::Tuned, kSmall}, 1, 2);
  EXPECT_ERROR(plugin::WrongResult, verifying.check(0, verifying.jobs()[0]),
               "a valid signature was rejected");
  EXPECT_ERROR(plugin::WrongResult, verifying.check(1, verifying.jobs()[1]),
               "an invalid signature was accepted");

  const KeyPair keys(kSmall, Bytes(kSeedBytes));
  SecretKey other_noise = keys.secret;
  other_noise.noise_key[0] ^= 1;
  EXPECT_ERROR(plugin::WrongResult, check_signature(keys, {{}, sign(other_noise, {}).signature, true}),
               "not the one that the seed gives");
}

}  // namespace
}  // namespace mulbench::rainbow
