#include <map>

#include <fmt/core.h>

#include "engine/cpu/timing_facts.h"
#include "plugins/multiprecision/cpu/word_multiplier.h"

#ifdef MULBENCH_HAVE_GMP
#include <gmp.h>
#endif

namespace mulbench::multiprecision {

#ifdef MULBENCH_HAVE_GMP

namespace {

static_assert(sizeof(mp_limb_t) == sizeof(Word));

// GMP allocates the scratch of a long product as it goes. These keep each block for the next product, so that
// the system's allocator is not timed.
thread_local std::multimap<size_t, std::unique_ptr<void, decltype(&std::free)>>* spare_blocks = nullptr;

void* take_block(size_t bytes) {
  if (spare_blocks != nullptr) {
    for (auto [block, end] = spare_blocks->equal_range(bytes); block != end; ++block) {
      if (block->second) {
        return block->second.release();
      }
    }
  }
  return std::malloc(bytes);
}

void return_block(void* memory, size_t bytes) {
  if (spare_blocks == nullptr) {
    std::free(memory);
    return;
  }
  for (auto [block, end] = spare_blocks->equal_range(bytes); block != end; ++block) {
    if (!block->second) {
      block->second.reset(memory);
      return;
    }
  }
  spare_blocks->emplace(bytes, std::unique_ptr<void, decltype(&std::free)>(memory, &std::free));
}

class GmpMultiplier : public WordMultiplier {
 public:
  explicit GmpMultiplier(Shape shape) : WordMultiplier(shape) {
    mp_set_memory_functions(take_block, nullptr, return_block);
    facts = cpu::peer_facts(shape.is_square() ? "mpn_sqr" : "mpn_mul_n", "scalar code", false);
    facts["gmp"] = gmp_requirement().detail;
  }

  void run(size_t count, const cpu::Crew& /*crew*/) override {
    spare_blocks = &blocks_;
    auto* const result = reinterpret_cast<mp_limb_t*>(job_.result);
    const auto* const a = reinterpret_cast<const mp_limb_t*>(job_.a);
    const auto* const b = reinterpret_cast<const mp_limb_t*>(job_.b);
    for (const auto n = static_cast<mp_size_t>(job_.n); count > 0; --count) {
      a == b ? mpn_sqr(result, a, n) : mpn_mul_n(result, a, b, n);
    }
    spare_blocks = nullptr;
  }

 private:
  std::remove_pointer_t<decltype(spare_blocks)> blocks_;
};

}  // namespace

std::unique_ptr<Multiplier> gmp_multiplier(Shape shape) {
  if (shape.has_modulus()) {
    throw plugin::Skip("GMP has no public Montgomery product: use openssl as the peer");
  }
  return std::make_unique<GmpMultiplier>(shape);
}

// A build for one processor has -march among its options. Debian's is generic.
Requirement gmp_requirement() {
  return {"GMP", true, fmt::format("{}, built with {} {}", gmp_version, __GMP_CC, __GMP_CFLAGS)};
}

#else

std::unique_ptr<Multiplier> gmp_multiplier(Shape /*shape*/) {
  throw plugin::Skip("this build has no GMP; " + gmp_requirement().detail);
}

Requirement gmp_requirement() {
  return {"GMP", false, "install libgmp-dev and build again"};
}

#endif

}  // namespace mulbench::multiprecision
