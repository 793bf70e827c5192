#include "plugins/multiprecision/cpu/tuned/transform_plan.h"

#include <bit>
#include <memory>
#include <stdexcept>

#include "engine/cpu/team.h"
#include "plugins/multiprecision/cpu/roots.h"

namespace mulbench::multiprecision {
namespace {

constexpr size_t kShortestPart = 64;  // eight vectors of the widest kind
constexpr size_t kLineBytes = 64;
constexpr size_t kStagger = 72;  // so that the arrays do not all fall in the same sets of the cache

double centred(Word remainder, Word prime) {
  return remainder > prime / 2 ? -static_cast<double>(prime - remainder) : static_cast<double>(remainder);
}

}  // namespace

void add_carries_between_shares(Word* r, const TransformPlan& plan, size_t threads) {
  const size_t total = 2 * plan.words;
  for (size_t member = 0; member < threads; ++member) {
    const size_t end = cpu::share_of(member, threads, total, 1).end;
    add_word(r + end, total - end, low_of(plan.carries[member]));
    if (end < total) {
      add_word(r + end + 1, total - end - 1, high_of(plan.carries[member]));
    }
  }
}

size_t TransformMemory::length_for(size_t words) {
  return std::max(std::bit_ceil(2 * words), 2 * kShortestPart);
}

TransformMemory::TransformMemory(size_t words, size_t threads) : carries_(threads) {
  if (words > kMostTransformWords) {
    throw std::length_error("the transform's primes are too small for operands of this length");
  }
  const size_t length = length_for(words);
  plan_.words = words;
  plan_.length = length;
  plan_.parts = std::min(threads <= 3 ? 2 : std::bit_ceil(2 * threads), length / kShortestPart);
  plan_.carries = carries_.data();

  doubles_.resize(kTransformPrimes.size() * (5 * length / 2 + 3 * kStagger) + kLineBytes);
  void* start = doubles_.data();
  size_t room = doubles_.size() * sizeof(double);
  auto* next = static_cast<double*>(std::align(kLineBytes, sizeof(double), start, room));
  for (size_t index = 0; index < kTransformPrimes.size(); ++index) {
    const Word prime = kTransformPrimes.at(index);
    plan_.twiddles[index] = next;
    std::ranges::transform(twiddles(prime, length / 2), next,
                           [&](Word each) { return centred(each, prime); });
    plan_.x[index] = next + length / 2 + kStagger;
    plan_.y[index] = plan_.x[index] + length + kStagger;
    next = plan_.y[index] + length + kStagger;

    Word factor = 1;
    for (size_t earlier = index; earlier-- > 0;) {
      factor = product_mod(factor, inverse_mod(kTransformPrimes.at(earlier), prime), prime);
      plan_.garner[index][earlier] = centred(factor, prime);
    }
    plan_.garner[index][index] = centred(product_mod(factor, inverse_mod(length, prime), prime), prime);
  }
}

}  // namespace mulbench::multiprecision
