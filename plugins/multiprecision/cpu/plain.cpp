// The plain strategies, each from its own file, on the same base routines.
#include <fmt/core.h>

#include "plugins/multiprecision/cpu/cios.h"
#include "plugins/multiprecision/cpu/comba.h"
#include "plugins/multiprecision/cpu/fips.h"
#include "plugins/multiprecision/cpu/karatsuba.h"
#include "plugins/multiprecision/cpu/ntt.h"
#include "plugins/multiprecision/cpu/schoolbook.h"
#include "plugins/multiprecision/cpu/sos.h"
#include "plugins/multiprecision/cpu/toom3.h"
#include "plugins/multiprecision/cpu/word_multiplier.h"

namespace mulbench::multiprecision {

namespace {

// Karatsuba and Toom always split once, so that a chart shows where that begins to pay. Their parts then use
// the better method, by these sizes in words, which were measured on a Zen 5.
constexpr size_t kKaratsubaFrom = 24;
constexpr size_t kToomFrom = 200;

template <typename Words>
struct BestUpTo {
  Words words;
  size_t toom_from;

  void operator()(Word* r, const Word* a, const Word* b, size_t n, Word* scratch) const {
    if (n < (a == b ? 2 : 1) * kKaratsubaFrom) {
      schoolbook(words, r, a, b, n);
    } else if (n < toom_from) {
      karatsuba(words, r, a, b, n, scratch, *this);
    } else {
      toom3(words, r, a, b, n, scratch, *this);
    }
  }
};

template <typename Words>
std::unique_ptr<Multiplier> plain_montgomery(const std::string& strategy, Shape shape, Words words) {
  const auto form = strategy == "sos"    ? sos<Words>
                    : strategy == "cios" ? cios<Words>
                    : strategy == "fips" ? fips<Words>
                                         : nullptr;
  if (form == nullptr) {
    throw plugin::Skip(strategy +
                       " has no Montgomery product on the CPU: use sos, cios, fips, tuned or openssl");
  }
  return multiplier_of(shape, [=](const WordJob& job, const cpu::Crew& /*crew*/) {
    form(words, job.result, job.a, job.b, job.modulus, job.scratch);
  });
}

template <typename Words>
std::unique_ptr<Multiplier> plain_product(const std::string& strategy, Shape shape, Words words) {
  const auto require_parts = [&](size_t parts) {
    if (words_in(shape) < parts) {
      throw plugin::Skip(fmt::format("{} splits into {} parts of whole words: use bits={} or more", strategy,
                                     parts, kWordBits * parts));
    }
  };
  if (strategy == "schoolbook" || strategy == "comba") {
    return multiplier_of(shape, [words, method = strategy == "comba" ? comba<Words> : schoolbook<Words>](
                                    const WordJob& job, const cpu::Crew& /*crew*/) {
      method(words, job.result, job.a, job.b, job.n);
    });
  }
  if (strategy == "karatsuba") {
    require_parts(2);
    return multiplier_of(shape, [=](const WordJob& job, const cpu::Crew& /*crew*/) {
      karatsuba(words, job.result, job.a, job.b, job.n, job.scratch, BestUpTo<Words>{words, SIZE_MAX});
    });
  }
  if (strategy == "toom-3") {
    require_parts(3);
    return multiplier_of(shape, [=](const WordJob& job, const cpu::Crew& /*crew*/) {
      toom3(words, job.result, job.a, job.b, job.n, job.scratch, BestUpTo<Words>{words, kToomFrom});
    });
  }
  if (strategy == "ntt") {
    return multiplier_of(
        shape, [ntt = Ntt(words, words_in(shape))](const WordJob& job, const cpu::Crew& crew) mutable {
          ntt.multiply(job.result, job.a, job.b, crew);
        });
  }
  throw plugin::Skip(strategy +
                     " has no plain product on the CPU: use schoolbook, comba, karatsuba, toom-3, ntt, "
                     "tuned, gmp or openssl");
}

}  // namespace

std::unique_ptr<Multiplier> plain_multiplier(const std::string& strategy, Shape shape, int64_t* products) {
  const auto on = [&](auto words) {
    return shape.has_modulus() ? plain_montgomery(strategy, shape, words)
                               : plain_product(strategy, shape, words);
  };
  return products == nullptr ? on(PlainWords{}) : on(CountedWords{{}, products});
}

}  // namespace mulbench::multiprecision
