#include "plugins/multiprecision/cpu/word_multiplier.h"

#include <bit>
#include <cstring>

#include <fmt/core.h>

namespace mulbench::multiprecision {

namespace {

constexpr size_t kLineWords = 8;
static_assert(std::endian::native == std::endian::little, "bytes are copied into words as they are");

}  // namespace

// Each array starts a cache line, and no other thread's shares one.
WordMultiplier::WordMultiplier(Shape shape, size_t words) : shape_(shape) {
  const size_t n = words == 0 ? words_in(shape) : words;
  const size_t room = (n + kLineWords - 1) / kLineWords * kLineWords + kLineWords;
  memory_.resize(5 * room + scratch_words(n) + 2 * kLineWords);
  Word* const start =
      memory_.data() + kLineWords - reinterpret_cast<uintptr_t>(memory_.data()) / sizeof(Word) % kLineWords;
  operands_ = {start, start + room, start + 2 * room};
  job_ = {start + 3 * room,     start, operands_[shape.is_square() ? 0 : 1], n, start + 5 * room,
          {operands_[2], n, 0}, 0};
}

void WordMultiplier::load(const Operands& operands) {
  const auto put = [&](Word* to, const Bytes& integer, size_t offset) {
    std::fill_n(to, job_.n, 0);
    std::ranges::copy(integer, reinterpret_cast<uint8_t*>(to) + offset);
  };
  // Montgomery's product divides by all of its words, so `a` moves up to fill them.
  put(operands_[0], operands.a, shape_.has_modulus() ? job_.n * sizeof(Word) - shape_.bytes : 0);
  put(operands_[1], operands.b, 0);
  put(operands_[2], operands.modulus, 0);
  const Wide lowest = Wide{operands_[2][1]} << kWordBits | operands_[2][0];
  const Wide first = minus_inverse(low_of(lowest));
  job_.modulus.minus_inverse = low_of(first);
  job_.second_inverse = high_of(first * (2 + lowest * first));
}

Bytes WordMultiplier::take_result() {
  const std::span all(reinterpret_cast<uint8_t*>(job_.result),
                      (shape_.has_modulus() ? 1 : 2) * job_.n * sizeof(Word));
  const std::span used = all.first(shape_.result_bytes());
  Bytes result(used.begin(), used.end());
  if (std::ranges::any_of(all.subspan(used.size()), [](uint8_t byte) { return byte != 0; })) {
    throw plugin::WrongResult(fmt::format("the result is longer than {} bytes", used.size()), {});
  }
  std::ranges::fill(all, 0xa5);
  return result;
}

}  // namespace mulbench::multiprecision
