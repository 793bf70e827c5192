#include "plugins/modexp/settings.h"

#include <algorithm>
#include <array>

#include "engine/plugin/study.h"

namespace mulbench::modexp {

std::span<const PaperMethod> paper_methods() {
  static constexpr auto kMethods = std::to_array<PaperMethod>({
      {MethodId::Classical, "classical", Form::Normalised, "Knuth's quotient estimate after each row"},
      {MethodId::MoritaYang, "morita-yang", Form::Normalised,
       "An estimate that is never too high, with a lookahead"},
      {MethodId::Montgomery, "montgomery", Form::Odd, "Clears the low digit after each row; no division"},
      {MethodId::MontgomeryCm, "montgomery-cm", Form::Odd,
       "Montgomery's, reducing the common multiplicand once for two products"},
      {MethodId::Dr, "dr", Form::Diminished, "Diminished radix: the modulus's top digits are all ones"},
      {MethodId::DrCm, "dr-cm", Form::Diminished,
       "Diminished radix, folding the common multiplicand once for two products"},
      {MethodId::Barrett, "barrett", Form::Normalised,
       "The whole product, then a quotient from a reciprocal"},
  });
  return kMethods;
}

const PaperMethod* Settings::method() const {
  const auto found = std::ranges::find(paper_methods(), strategy, &PaperMethod::name);
  return found == paper_methods().end() ? nullptr : &*found;
}

Layout Settings::layout() const {
  return {method()->form, digit_bits, delta};
}

Settings settings_at(const Point& point, const std::optional<UserCode>& code) {
  Settings settings{plugin::name_at(point, kStrategyAxis), plugin::name_at(point, kTargetAxis) == kChip};
  const auto read_integer = [&](const char* axis, size_t& value) {
    if (point.contains(axis)) {
      value = std::stoul(to_string(point.at(axis)));
    }
  };
  const auto read_name = [&](const char* axis, std::string& value) {
    if (point.contains(axis)) {
      value = plugin::name_at(point, axis);
    }
  };
  if (settings.on_avr) {
    settings.digit_bits = 8;
  }
  read_integer("bits", settings.bits);
  read_integer("exponent_bits", settings.exponent_bits);
  read_integer("digit_bits", settings.digit_bits);
  read_integer("delta", settings.delta);
  read_integer(kThreadsAxis, settings.threads);
  read_name("shape", settings.shape);
  read_name("code_path", settings.code_path);
  read_name("multiplier", settings.multiplier);
  settings.horner = includes(point, {{"form", "horner"}});
  settings.code = code;
  return settings;
}

}  // namespace mulbench::modexp
