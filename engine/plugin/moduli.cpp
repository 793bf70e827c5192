#include "engine/plugin/moduli.h"

#include <algorithm>

#include <fmt/core.h>
#include <openssl/ec.h>
#include <openssl/objects.h>

#include "engine/hex.h"
#include "engine/plugin/openssl.h"

namespace mulbench::plugin {

const std::vector<NamedPrime>& named_primes() {
  static const std::vector<NamedPrime> kPrimes{
      {"p192", "NIST P-192: 2^192 - 2^64 - 1", 192, "prime192v1"},
      {"p224", "NIST P-224: 2^224 - 2^96 + 1", 224, "secp224r1"},
      {"p256", "NIST P-256: 2^256 - 2^224 + 2^192 + 2^96 - 1", 256, "prime256v1"},
      {"p384", "NIST P-384: 2^384 - 2^128 - 2^96 + 2^32 - 1", 384, "secp384r1"},
      {"p521", "NIST P-521: 2^521 - 1", 521, "secp521r1"},
      {"secp192k1", "SEC 2 Koblitz: 2^192 - 2^32 - 4553", 192, "secp192k1"},
      {"secp224k1", "SEC 2 Koblitz: 2^224 - 2^32 - 6803", 224, "secp224k1"},
      {"secp256k1", "SEC 2 Koblitz: 2^256 - 2^32 - 977", 256, "secp256k1"},
      {"brainpoolP192r1", "RFC 5639: a prime of 192 bits with no special form", 192, "brainpoolP192r1"},
      {"brainpoolP224r1", "RFC 5639: a prime of 224 bits with no special form", 224, "brainpoolP224r1"},
      {"brainpoolP256r1", "RFC 5639: a prime of 256 bits with no special form", 256, "brainpoolP256r1"},
      {"brainpoolP384r1", "RFC 5639: a prime of 384 bits with no special form", 384, "brainpoolP384r1"},
      {"p25519", "Curve25519: 2^255 - 19", 255,
       "0x7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffed"},
      {"p448", "Curve448: 2^448 - 2^224 - 1", 448,
       "0xfffffffffffffffffffffffffffffffffffffffffffffffffffffffeffffffff"
       "ffffffffffffffffffffffffffffffffffffffffffffffff"},
      {"bn254", "The field of the pairing curve BN254, as Ethereum uses it", 254,
       "0x30644e72e131a029b85045b68181585d97816a916871ca8d3c208c16d87cfd47"},
      {"bls12-381", "The field of the pairing curve BLS12-381", 381,
       "0x1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf6730d2a0f6b0f624"
       "1eabfffeb153ffffb9feffffffffaaab"}};
  return kPrimes;
}

Bytes modulus_named(std::string_view text) {
  const auto named = std::ranges::find(named_primes(), text, &NamedPrime::name);
  if (const std::string_view digits = named == named_primes().end() ? text : named->source;
      canonical_hex(digits)) {
    return integer_from_hex(digits);
  }
  if (named == named_primes().end()) {
    throw std::invalid_argument(
        "is neither the name of a curve, such as p256, nor an unsigned integer in hex");
  }
  const std::unique_ptr<EC_GROUP, openssl::Freeing<EC_GROUP_free>> group(
      EC_GROUP_new_by_curve_name(OBJ_sn2nid(named->source.c_str())));
  if (!group) {
    throw std::invalid_argument(
        fmt::format("{} is not among the curves of this system's OpenSSL: give its prime in hex", text));
  }
  return openssl::bytes_of(*EC_GROUP_get0_field(group.get()));
}

}  // namespace mulbench::plugin
