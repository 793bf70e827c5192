#include <algorithm>

#include <fmt/format.h>

#include "engine/plugin/lesson_guide.h"
#include "engine/plugin/study.h"
#include "plugins/modmul/lesson/lesson.h"
#include "plugins/modmul/moduli.h"
#include "plugins/modmul/strategies.h"

namespace mulbench::modmul {
namespace {

constexpr const char* kGuide =
#include "lesson/guide.toml.inc"
    ;

constexpr const char* kOwnModulus = "own";

// A top digit below 8 keeps it under every modulus of its length. Each name holds its length.
lesson::Operand operand(const char* name, std::string_view pattern) {
  const auto digits = [&](size_t bits) {
    std::string text;
    while (text.size() < bits / 4) {
      text += pattern;
    }
    return text.substr(0, bits / 4);
  };
  lesson::Operand field{
      name, name, digits(kModulusBits.front()), "An integer below the modulus", {}, lesson::Base::Hex};
  for (const NamedModulus& named : named_moduli()) {
    const size_t bits = std::stoul(named.name.substr(named.name.find_first_of("123456789")));
    field.examples_when.push_back({{{"modulus", {named.name}}}, digits(bits)});
  }
  return field;
}

std::vector<lesson::Variant> cores() {
  static const Facts kSummaries{{"choe-shin", "The paper's core"},
                                {"interleaved", "A bit in each cycle"},
                                {"montgomery", "A word in two cycles"},
                                {"tuned", "Ours, overlapped"}};
  std::vector<lesson::Variant> all;
  for (const Strategy& strategy : strategies()) {
    all.push_back({strategy.name, kSummaries.at(strategy.name), {{kStrategyAxis, strategy.name}}});
  }
  return all;
}

// What sets a Brainpool prime apart on the paper's core is its set-up, so such a point is explained here.
std::vector<lesson::Variant> moduli() {
  std::vector<lesson::Variant> all;
  for (const NamedModulus& named : named_moduli()) {
    lesson::Variant variant{named.name, "Just below a power of 2", {{"modulus", named.name}}};
    if (named.name.starts_with("brainpool")) {
      variant.summary = "No special form";
      variant.explains = {{kStrategyAxis, {"choe-shin"}}, {"modulus", {named.name}}};
    }
    all.push_back(variant);
  }
  all.push_back({kOwnModulus, "As typed above"});
  return all;
}

std::vector<lesson::Setting> core_settings() {
  lesson::Setting modulus{"modulus", "Modulus", {}, "p256"};
  for (const NamedModulus& named : named_moduli()) {
    modulus.values.emplace_back(named.name);
  }
  lesson::Setting word{"word_bits", "Montgomery word", {}, 32, {{kStrategyAxis, {"montgomery"}}}};
  for (int bits = kWordStep; bits <= kMaxWordBits; bits += kWordStep) {
    word.values.emplace_back(bits);
  }
  return {modulus, word};
}

}  // namespace

lesson::Outline lesson_outline() {
  const std::vector<lesson::Operand> operands{operand("a", "6b17d1f2e12c4247f8bce"),
                                              operand("b", "4fe342e2fe1a7f9b8ee7e")};
  return plugin::guided(
      {"The hardware multiplier",
       {{.name = "by-hand",
         .title = "A remainder by hand",
         .summary = "Barrett's method finds a remainder with three multiplications, and divides only by "
                    "powers of ten.",
         .variants = {{"barrett", "In decimal digits"}},
         .sides = {"barrett"},
         .operands = {{"a", "a", "57", "Below M", {}, lesson::Base::Decimal},
                      {"b", "b", "70", "Below M", {}, lesson::Base::Decimal},
                      {"modulus", "M", "83", "The modulus, from 10 to 9999", {}, lesson::Base::Decimal}},
         .is_warm_up = true},
        {.name = "product",
         .title = "One product, cycle by cycle",
         .summary =
             "a × b mod M without dividing. Blocks light up while they work, and their registers change at "
             "the next clock edge.",
         .point = {{"modulus", "p256"}},
         .variants = cores(),
         .sides = {"choe-shin", "tuned"},
         .settings = core_settings(),
         .operands = operands},
        {.name = "stream",
         .title = "Keeping the multiplier busy",
         .summary = "Three products in a row. The multiplier is the largest block, so every gap in its lane "
                    "is waste.",
         .point = {{"modulus", "p256"}},
         .variants = cores(),
         .sides = {"choe-shin", "tuned"},
         .settings = core_settings(),
         .operands = operands,
         .stacked = true},
        {.name = "set-up",
         .title = "Why set-up differs so much",
         .summary =
             "A new modulus M needs its reciprocal, mu. Nikhilam division finds it quickly only if M starts "
             "with many ones.",
         .variants = moduli(),
         .sides = {"p256", "brainpoolP256r1"},
         .settings = {{kStrategyAxis, "Core", {"choe-shin", "tuned"}, "choe-shin"}},
         .operands = {{"modulus",
                       "Own modulus",
                       "ffff57dba1eea9bc3e660a909d838d726e3bf623d52620282013481d1f6e5377",
                       "For the side named own: 192, 224, 256, 384 or 521 bits",
                       {},
                       lesson::Base::Hex}}}}},
      kGuide);
}

lesson::Trace trace_lesson(const lesson::Request& request) {
  if (request.chapter == "by-hand") {
    return trace_by_hand(request);
  }
  Point point = request.point;
  if (request.chapter == "set-up") {
    const Integer own = request.operand("modulus", [](const std::string& text) {
      const Integer modulus = modulus_from(text);
      if (std::ranges::count(kModulusBits, modulus.bit_length()) == 0) {
        throw std::invalid_argument(fmt::format("has {} bits. The lengths that work: {}",
                                                modulus.bit_length(), fmt::join(kModulusBits, ", ")));
      }
      return modulus;
    });
    point.try_emplace("modulus", "0x" + own.hex());
    return trace_set_up(point, modulus_from(plugin::name_at(point, "modulus")));
  }
  if (request.variant != "montgomery") {
    point.erase("word_bits");
  }
  const Integer modulus = modulus_from(plugin::name_at(point, "modulus"));
  const auto residue = [&](const std::string& text) {
    const Integer integer = Integer::from_hex(text);
    if (integer >= modulus) {
      throw std::invalid_argument("must be less than the modulus");
    }
    return integer;
  };
  const Operands operands{request.operand("a", residue), request.operand("b", residue)};
  if (request.chapter == "stream") {
    return trace_stream(point, modulus, operands);
  }
  lesson::Trace trace = trace_one_product(point, modulus, operands);
  constexpr size_t kShownDigits = 24;
  const std::string result = request.number(trace.result.at("result"));
  trace.steps.back().caption +=
      fmt::format(" It is {:.{}}{}", result, kShownDigits, result.size() > kShownDigits ? "…" : ".");
  return trace;
}

}  // namespace mulbench::modmul
