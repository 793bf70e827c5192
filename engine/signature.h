// The parameter list of a user's function.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace mulbench {

enum class Argument : uint8_t { Result, A, B, Modulus, Inverse, ByteCount, WordCount, BitCount, Unused };

struct Signature {
  std::vector<Argument> arguments = {Argument::Result, Argument::A, Argument::B};
  size_t word_bytes =
      1;  // of the words that WordCount counts, and of Inverse, which is -1/modulus in one word

  [[nodiscard]] bool has(Argument argument) const;
  // For a count, given the length of an operand.
  [[nodiscard]] uint64_t count_for(Argument argument, size_t bytes) const;
  // Modulo 2^64, so its low bytes serve any narrower word. The modulus is odd, with its lowest byte first.
  [[nodiscard]] static uint64_t inverse_of(std::span<const uint8_t> modulus);
  // "result,a,bytes"
  [[nodiscard]] std::string to_string() const;
  // The same, with the width of a word if that matters.
  [[nodiscard]] std::string describe() const;
};

// Throws UsageError with the cause.
Signature parse_signature(std::string_view list);

}  // namespace mulbench
