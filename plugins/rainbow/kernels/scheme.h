// What every strategy does around its arithmetic: hashing, drawing salt and vinegar, and trying again.
#pragma once

#include "plugins/rainbow/kernels/platform.h"

namespace mulbench {
namespace rainbow {
namespace kernels {

static constexpr uint8_t digests_for(uint8_t bytes) {
  return (bytes + kDigestSize - 1) / kDigestSize;
}

// What a signature must map to.
template <class Shape>
struct Target {
  Target(const uint8_t* digest, const uint8_t* salt) {
    uint8_t salted[kDigestSize + kSaltSize];
    memcpy(salted, digest, kDigestSize);
    memcpy(salted + kDigestSize, salt, kSaltSize);
    hash_short(salted, sizeof salted, bytes);
    for (uint8_t done = kDigestSize; done < Shape::kEquations; done += kDigestSize) {
      hash_short(bytes + done - kDigestSize, kDigestSize, bytes + done);
    }
  }

  uint8_t bytes[digests_for(Shape::kEquations) * kDigestSize];
};

// signer.preimage(target, vinegar, x) is false if a system is singular. So is this, if 256 attempts all are.
template <class Shape, class Signer>
bool sign_digest(Signer& signer, Index key, const uint8_t* digest, uint8_t* signature) {
  constexpr uint8_t kBlocks = digests_for(kSaltSize + Shape::kVinegar);
  struct {
    uint8_t noise_key[kNoiseKeySize];
    uint8_t digest[kDigestSize];
    uint8_t attempt;
    uint8_t block;
  } source;
  copy_from(piece(key, kNoiseKeyPiece), source.noise_key, kNoiseKeySize);
  memcpy(source.digest, digest, kDigestSize);
  source.attempt = 0;
  do {
    enter(Phase::Hashing);
    uint8_t noise[kBlocks * kDigestSize];
    for (uint8_t block = 0; block < kBlocks; ++block) {
      source.block = block;
      hash_short(reinterpret_cast<const uint8_t*>(&source), sizeof source, noise + block * kDigestSize);
    }
    memcpy(signature + Shape::kVariables, noise, kSaltSize);
    const Target<Shape> target(digest, noise);
    if (signer.preimage(target.bytes, noise + kSaltSize, signature)) {
      return true;
    }
  } while (++source.attempt != 0);
  return false;
}

// map.evaluate(x, values) gives the value of each public polynomial.
template <class Shape, class PublicMap>
bool verify_digest(PublicMap& map, const uint8_t* digest, const uint8_t* signature) {
  const Target<Shape> target(digest, signature + Shape::kVariables);
  enter(Phase::PublicMap);
  uint8_t values[Shape::kEquations];
  map.evaluate(signature, values);
  return memcmp(values, target.bytes, sizeof values) == 0;
}

}  // namespace kernels
}  // namespace rainbow
}  // namespace mulbench
