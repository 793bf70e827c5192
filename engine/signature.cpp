#include "engine/signature.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "engine/errors.h"
#include "engine/suggest.h"

namespace mulbench {
namespace {

// In the order of Argument. A user cannot name the last.
constexpr std::array<std::string_view, 9> kArgumentNames{"result", "a",     "b",    "modulus", "inverse",
                                                         "bytes",  "words", "bits", "unused"};

}  // namespace

bool Signature::has(Argument argument) const {
  return std::ranges::count(arguments, argument) > 0;
}

uint64_t Signature::count_for(Argument argument, size_t bytes) const {
  if (argument == Argument::WordCount) {
    return (bytes + word_bytes - 1) / word_bytes;
  }
  return argument == Argument::BitCount ? 8 * bytes : bytes;
}

uint64_t Signature::inverse_of(std::span<const uint8_t> modulus) {
  uint64_t low = 0;
  for (size_t byte = 0; byte < std::min(sizeof low, modulus.size()); ++byte) {
    low |= uint64_t{modulus[byte]} << (8 * byte);
  }
  uint64_t inverse = low;  // right to 3 bits, which each of Newton's steps doubles
  for (int step = 0; step < 5; ++step) {
    inverse *= 2 - low * inverse;
  }
  return 0 - inverse;
}

std::string Signature::to_string() const {
  std::vector<std::string> names;
  names.reserve(arguments.size());
  for (const Argument argument : arguments) {
    names.emplace_back(kArgumentNames.at(static_cast<size_t>(argument)));
  }
  return fmt::format("{}", fmt::join(names, ","));
}

std::string Signature::describe() const {
  return to_string() +
         (has(Argument::WordCount) ? fmt::format(", with words of {} bits", 8 * word_bytes) : "");
}

Signature parse_signature(std::string_view list) {
  const std::vector<std::string> valid(kArgumentNames.begin(), kArgumentNames.end() - 1);
  constexpr std::string_view kBetween = ", \t()";
  Signature signature{.arguments = {}};
  for (size_t start = list.find_first_not_of(kBetween); start != std::string_view::npos;) {
    const size_t end = list.find_first_of(kBetween, start);
    const std::string_view name = list.substr(start, end - start);
    const auto argument = static_cast<Argument>(std::ranges::find(valid, name) - valid.begin());
    if (argument == Argument::Unused) {
      throw UsageError(unknown_name("argument", name, valid));
    }
    if (signature.has(argument)) {
      throw UsageError(fmt::format("the arguments name {} twice", name));
    }
    signature.arguments.push_back(argument);
    start = list.find_first_not_of(kBetween, end);
  }
  if (!signature.has(Argument::Result) || !signature.has(Argument::A)) {
    throw UsageError("the arguments must have result and a among them, as in result,a,b,bytes");
  }
  return signature;
}

}  // namespace mulbench
