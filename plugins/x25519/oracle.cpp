#include "plugins/x25519/oracle.h"

#include <algorithm>

#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/proverr.h>

#include "engine/plugin/openssl.h"

namespace mulbench::x25519 {
namespace {

using namespace openssl;
using Key = std::unique_ptr<EVP_PKEY, Freeing<EVP_PKEY_free>>;

struct Field {
  BigContext context = big_context();
  BigNumber prime = big_number();

  Field() { require(BN_set_bit(prime.get(), 255) == 1 && BN_sub_word(prime.get(), 19) == 1); }

  void multiply(const BigNumber& product, const BigNumber& factor) const {
    require(BN_mod_mul(product.get(), product.get(), factor.get(), prime.get(), context.get()) == 1);
  }
};

}  // namespace

Element expected_scalar_product(const Input& input) {
  const Key own(
      EVP_PKEY_new_raw_private_key(EVP_PKEY_X25519, nullptr, input.first.data(), input.first.size()));
  const Key peer(
      EVP_PKEY_new_raw_public_key(EVP_PKEY_X25519, nullptr, input.second.data(), input.second.size()));
  require(own && peer);
  const std::unique_ptr<EVP_PKEY_CTX, Freeing<EVP_PKEY_CTX_free>> context(
      EVP_PKEY_CTX_new(own.get(), nullptr));
  require(context && EVP_PKEY_derive_init(context.get()) == 1 &&
          EVP_PKEY_derive_set_peer(context.get(), peer.get()) == 1);
  Element result{};
  size_t length = result.size();
  ERR_clear_error();
  if (EVP_PKEY_derive(context.get(), result.data(), &length) != 1) {
    require(ERR_GET_REASON(ERR_peek_error()) == PROV_R_FAILED_DURING_DERIVATION);
    return {};
  }
  return result;
}

Element expected_field_product(const Input& input) {
  const BigNumber product = big_number(input.first);
  Field().multiply(product, big_number(input.second));
  Element result{};
  std::ranges::copy(bytes_of(*product), result.begin());
  return result;
}

Element field_quotient(const Element& dividend, const Element& divisor) {
  const Field field;
  const BigNumber inverse = big_number();
  Input factors{dividend};
  if (BN_mod_inverse(inverse.get(), big_number(divisor).get(), field.prime.get(), field.context.get()) !=
      nullptr) {
    std::ranges::copy(bytes_of(*inverse), factors.second.begin());
  }
  ERR_clear_error();
  return expected_field_product(factors);
}

// v^2 = ((u + 486662) u + 1) u has a solution unless the right side is a non-residue.
bool is_on_curve(const Element& u) {
  Element masked = u;
  masked.back() &= 0x7fU;
  const Field field;
  const BigNumber x = big_number(masked);
  const BigNumber value = big_number(masked);
  require(BN_add_word(value.get(), 486662) == 1);
  field.multiply(value, x);
  require(BN_add_word(value.get(), 1) == 1);
  field.multiply(value, x);
  const int symbol = BN_kronecker(value.get(), field.prime.get(), field.context.get());
  require(symbol != -2);
  return symbol >= 0;
}

}  // namespace mulbench::x25519
