#include "engine/cpu/timing_facts.h"
#include "plugins/x25519/cpu/strategy.h"

#ifdef MULBENCH_HAVE_LIBSODIUM
#include <sodium.h>
#endif

namespace mulbench::x25519 {

#ifdef MULBENCH_HAVE_LIBSODIUM

namespace {

class Libsodium : public CpuStrategy {
 public:
  void compute(std::span<const Input> inputs, std::span<Element> results, cpu::Share share) const override {
    for (size_t i = share.begin; i < share.end; ++i) {
      // It fails only where the result is zero, and may then leave the output unwritten.
      if (crypto_scalarmult_curve25519(results[i].data(), inputs[i].first.data(), inputs[i].second.data()) !=
          0) {
        results[i] = {};
      }
    }
  }

  [[nodiscard]] Facts environment() const override {
    Facts facts = cpu::peer_facts("libsodium", sodium_runtime_has_avx() != 0 ? "AVX" : "plain C", true);
    facts["libsodium"] = sodium_version_string();
    return facts;
  }
};

}  // namespace

std::unique_ptr<CpuStrategy> make_libsodium() {
  // Without this it would run its slowest code.
  if (sodium_init() < 0) {
    throw std::runtime_error("libsodium failed to start");
  }
  return std::make_unique<Libsodium>();
}

Requirement libsodium_requirement() {
  return {"libsodium", true, sodium_version_string()};
}

#else

std::unique_ptr<CpuStrategy> make_libsodium() {
  throw plugin::Skip("this build has no libsodium; " + libsodium_requirement().detail);
}

Requirement libsodium_requirement() {
  return {"libsodium", false, "install libsodium-dev and build again"};
}

#endif

}  // namespace mulbench::x25519
