#include <algorithm>
#include <array>

#include "plugins/multiprecision/avr/strategies.h"
#include "plugins/multiprecision/lesson/lesson.h"

namespace mulbench::multiprecision {
namespace {

constexpr std::array kReadableBits{32, 64, 96, 128, 160};
constexpr int kUsualBits = 64;

// Large bytes, so that carries come early. A smaller size takes the low digits.
lesson::Operand operand(const char* name, std::string_view digits) {
  lesson::Operand field{name, name, std::string(digits), "An integer in hex"};
  for (const int bits : kReadableBits) {
    field.examples_when.push_back({{{"bits", {bits}}}, std::string(digits.substr(digits.size() - bits / 4))});
  }
  return field;
}

std::vector<lesson::Variant> variants(const std::vector<std::string_view>& left_out) {
  static const Facts kSummaries{{"schoolbook", "Row by row"},
                                {"comba", "Column by column"},
                                {"hybrid", "Columns of blocks"},
                                {"carry-catcher", "Counts its carries"},
                                {"lazy-doubling", "Doubles once, late"},
                                {"operand-caching", "Keeps bytes at hand"},
                                {"karatsuba", "3 half products for 4"},
                                {"tuned", "Our fastest"}};
  std::vector<lesson::Variant> all;
  for (const Strategy& strategy : strategies()) {
    const std::string name = strategy.name;
    if (!kSummaries.contains(name) || std::ranges::count(left_out, name) > 0) {
      continue;
    }
    Point point{{"strategy", name}};
    if (name == "hybrid") {
      point["block_width"] = avr::kernels::kMaxHybridWidth;
    } else if (name == "karatsuba") {
      point["levels"] = 1;
    }
    all.push_back({name, kSummaries.at(name), point});
  }
  return all;
}

std::vector<lesson::Setting> settings() {
  lesson::Setting chip{"target", "Chip", {}, "atmega128"};
  for (const avr::Chip& each : avr::chips()) {
    chip.values.emplace_back(std::string(each.name));
  }
  return {{"bits", "Bits", {kReadableBits.begin(), kReadableBits.end()}, kUsualBits}, chip};
}

}  // namespace

lesson::Outline lesson_outline() {
  const lesson::Operand a = operand("a", "d1a5e8c3f29bb7e4fa96cde2c7f1b9deedfbd9f7");
  const lesson::Operand b = operand("b", "b3e7f4a9dc85e1cf97d6fcabe5bdf8c9d3f6effa");
  return {"Squaring on an 8-bit processor",
          {{.name = "square",
            .title = "Squaring, byte by byte",
            .summary = "The processor multiplies one byte by one byte. Kernels differ in the order of the "
                       "products, and in how they add them up.",
            .point = {{"operation", "square"}},
            .variants = variants({}),
            .sides = {"carry-catcher", "lazy-doubling"},
            .settings = settings(),
            .operands = {a}},
           {.name = kAdditionsChapter,
            .title = "Which additions vanish",
            .summary = "A cross product counts twice in a square. Add each one twice, or add each once and "
                       "double the sum.",
            .point = {{"operation", "square"}},
            .variants = variants({"schoolbook", "hybrid", "operand-caching", "karatsuba"}),
            .sides = {"carry-catcher", "lazy-doubling"},
            .settings = settings(),
            .operands = {a}},
           {.name = "multiply",
            .title = "Multiplying",
            .summary =
                "A general product has no mirror images to skip. What is left to save is loads and stores.",
            .point = {{"operation", "multiply"}},
            .variants = variants({"lazy-doubling"}),
            .sides = {"schoolbook", "operand-caching"},
            .settings = settings(),
            .operands = {a, b}}}};
}

}  // namespace mulbench::multiprecision
