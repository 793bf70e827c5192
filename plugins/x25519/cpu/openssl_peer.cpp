// OpenSSL at its best. Importing a private key costs a scalar multiplication of its own, so each input gets
// its context beforehand, and keeps it while the input stays the same. Only the derivation is timed.
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/proverr.h>

#include "engine/cpu/timing_facts.h"
#include "engine/plugin/openssl.h"
#include "plugins/x25519/cpu/strategy.h"

namespace mulbench::x25519 {
namespace {

using Key = std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)>;
using Context = std::unique_ptr<EVP_PKEY_CTX, decltype(&EVP_PKEY_CTX_free)>;

using openssl::require;

Context context_for(const Input& input) {
  const Key own(
      EVP_PKEY_new_raw_private_key(EVP_PKEY_X25519, nullptr, input.first.data(), input.first.size()),
      EVP_PKEY_free);
  const Key peer(
      EVP_PKEY_new_raw_public_key(EVP_PKEY_X25519, nullptr, input.second.data(), input.second.size()),
      EVP_PKEY_free);
  require(own && peer);
  Context context(EVP_PKEY_CTX_new(own.get(), nullptr), EVP_PKEY_CTX_free);
  require(context && EVP_PKEY_derive_init(context.get()) == 1 &&
          EVP_PKEY_derive_set_peer(context.get(), peer.get()) == 1);
  return context;
}

class OpenSsl : public CpuStrategy {
 public:
  void prepare(std::span<const Input> inputs) override {
    prepared_.resize(std::max(prepared_.size(), inputs.size()));
    for (size_t i = 0; i < inputs.size(); ++i) {
      Prepared& slot = prepared_[i];
      if (!slot.context || slot.input.first != inputs[i].first || slot.input.second != inputs[i].second) {
        slot = {inputs[i], context_for(inputs[i])};
      }
    }
  }

  void compute(std::span<const Input> /*inputs*/, std::span<Element> results,
               cpu::Share share) const override {
    for (size_t i = share.begin; i < share.end; ++i) {
      size_t length = results[i].size();
      if (EVP_PKEY_derive(prepared_[i].context.get(), results[i].data(), &length) != 1) {
        // This is how it refuses a result of zero.
        require(ERR_GET_REASON(ERR_peek_last_error()) == PROV_R_FAILED_DURING_DERIVATION);
        ERR_clear_error();
        results[i] = {};
      }
    }
  }

  [[nodiscard]] Facts environment() const override {
    Facts facts = cpu::peer_facts("openssl", cpu::scalar_instructions(), true);
    facts["openssl"] = OpenSSL_version(OPENSSL_VERSION_STRING);
    return facts;
  }
  [[nodiscard]] bool needs_slices() const override { return true; }

 private:
  struct Prepared {
    Input input;
    Context context{nullptr, EVP_PKEY_CTX_free};
  };
  std::vector<Prepared> prepared_;
};

}  // namespace

std::unique_ptr<CpuStrategy> make_openssl() {
  return std::make_unique<OpenSsl>();
}

}  // namespace mulbench::x25519
