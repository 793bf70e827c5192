#include "plugins/modmul/moduli.h"

#include <algorithm>

#include <fmt/format.h>
#include <openssl/ec.h>
#include <openssl/objects.h>

#include "engine/hex.h"
#include "engine/plugin/openssl.h"

namespace mulbench::modmul {
namespace {

Integer prime_of(const NamedModulus& named) {
  const std::unique_ptr<EC_GROUP, decltype(&EC_GROUP_free)> group(
      EC_GROUP_new_by_curve_name(OBJ_sn2nid(named.openssl_curve.c_str())), &EC_GROUP_free);
  if (!group) {
    throw std::invalid_argument(fmt::format(
        "{} is not among the curves of this system's OpenSSL: give its prime in hex", named.name));
  }
  return Integer::from_bytes(openssl::bytes_of(*EC_GROUP_get0_field(group.get())));
}

}  // namespace

const std::vector<NamedModulus>& named_moduli() {
  static const std::vector<NamedModulus> kModuli{
      {"p192", "NIST P-192: 2^192 - 2^64 - 1", "prime192v1"},
      {"p224", "NIST P-224: 2^224 - 2^96 + 1", "secp224r1"},
      {"p256", "NIST P-256: 2^256 - 2^224 + 2^192 + 2^96 - 1", "prime256v1"},
      {"p384", "NIST P-384: 2^384 - 2^128 - 2^96 + 2^32 - 1", "secp384r1"},
      {"p521", "NIST P-521: 2^521 - 1", "secp521r1"},
      {"secp192k1", "SEC 2 Koblitz: 2^192 - 2^32 - 4553", "secp192k1"},
      {"secp224k1", "SEC 2 Koblitz: 2^224 - 2^32 - 6803", "secp224k1"},
      {"secp256k1", "SEC 2 Koblitz: 2^256 - 2^32 - 977", "secp256k1"},
      {"brainpoolP192r1", "RFC 5639: a prime of 192 bits with no special form", "brainpoolP192r1"},
      {"brainpoolP224r1", "RFC 5639: a prime of 224 bits with no special form", "brainpoolP224r1"},
      {"brainpoolP256r1", "RFC 5639: a prime of 256 bits with no special form", "brainpoolP256r1"},
      {"brainpoolP384r1", "RFC 5639: a prime of 384 bits with no special form", "brainpoolP384r1"}};
  return kModuli;
}

Integer modulus_from(std::string_view text) {
  if (const auto named = std::ranges::find(named_moduli(), text, &NamedModulus::name);
      named != named_moduli().end()) {
    return prime_of(*named);
  }
  if (!canonical_hex(text)) {
    throw std::invalid_argument(
        "is neither the name of a curve, such as p256, nor an unsigned integer in hex");
  }
  if (const int64_t bits = hex_bit_length(text); std::ranges::count(kModulusBits, bits) == 0) {
    throw std::invalid_argument(
        fmt::format("has {} bits. The lengths that work: {}", bits, fmt::join(kModulusBits, ", ")));
  }
  return Integer::from_hex(text);
}

}  // namespace mulbench::modmul
