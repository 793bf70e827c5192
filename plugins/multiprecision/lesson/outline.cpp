#include <algorithm>
#include <array>

#include "engine/plugin/lesson_guide.h"
#include "plugins/multiprecision/avr/strategies.h"
#include "plugins/multiprecision/lesson/lesson.h"

namespace mulbench::multiprecision {
namespace {

constexpr const char* kGuide =
#include "lesson/guide.toml.inc"
    ;

constexpr std::array kReadableBits{32, 64, 96, 128, 160};
constexpr int kUsualBits = 64;

// Large bytes, so that carries come early. A smaller size takes the low digits.
lesson::Operand operand(const char* name, std::string_view digits) {
  lesson::Operand field{name, name, std::string(digits), "An integer", {}, lesson::Base::Hex};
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
  const auto decimal = [](const char* name, const char* example) {
    return lesson::Operand{name, name, example, "An integer", {}, lesson::Base::Decimal};
  };
  const std::vector<lesson::Variant> ways{{"schoolbook", "Row by row"},
                                          {"comba", "Column by column"},
                                          {"karatsuba", "3 products for 4"},
                                          {"toom-3", "5 products for 9"}};
  std::vector<lesson::Variant> explaining = ways;
  explaining.back().explains = {{"strategy", {"toom-3", "ntt"}}};
  return plugin::guided(
      {"Squaring on an 8-bit processor",
       {{.name = "by-hand",
         .title = "A square by hand",
         .summary = "Long multiplication of a number by itself makes most of its products twice. Half of "
                    "those can be left out.",
         .variants = {{"by-hand", "In decimal digits"}},
         .sides = {"by-hand"},
         .operands = {{"a", "a", "347", "From 10 to 99999", {}, lesson::Base::Decimal}},
         .is_warm_up = true},
        {.name = "square",
         .title = "Squaring, byte by byte",
         .summary = "The processor multiplies one byte by one byte. Kernels differ in the order of the "
                    "products, and in how they add them up.",
         .point = {{"operation", "square"}},
         .variants = variants({}),
         .sides = {"carry-catcher", "lazy-doubling"},
         .settings = settings(),
         .operands = {a},
         .takes_code = true},
        {.name = kAdditionsChapter,
         .title = "Which additions vanish",
         .summary = "A cross product counts twice in a square. Add each one twice, or add each once and "
                    "double the sum.",
         .point = {{"operation", "square"}},
         .variants = variants({"schoolbook", "hybrid", "operand-caching", "karatsuba"}),
         .sides = {"carry-catcher", "lazy-doubling"},
         .settings = settings(),
         .operands = {a},
         .takes_code = true},
        {.name = "multiply",
         .title = "Multiplying",
         .summary =
             "A general product has no mirror images to skip. What is left to save is loads and stores.",
         .point = {{"operation", "multiply"}},
         .variants = variants({"lazy-doubling"}),
         .sides = {"schoolbook", "operand-caching"},
         .settings = settings(),
         .operands = {a, b},
         .takes_code = true},
        {.name = "strategies",
         .title = "Rows or columns",
         .summary = "The school method and Comba's make the same digit products, in another order.",
         .variants = ways,
         .sides = {"schoolbook", "comba"},
         .operands = {decimal("a", "1234"), decimal("b", "5678")}},
        {.name = "splitting",
         .title = "Fewer products, by splitting",
         .summary = "Karatsuba's method makes 3 half-size products in place of 4, and Toom's makes 5 "
                    "third-size products in place of 9.",
         .variants = explaining,
         .sides = {"karatsuba", "toom-3"},
         .operands = {decimal("a", "31415926"), decimal("b", "27182818")},
         .stacked = true},
        {.name = "leak",
         .title = "Finding a leak",
         .summary = "Both kernels return the low byte of x × y if the key's lowest bit is one, and otherwise "
                    "x. Only one of "
                    "them keeps that bit secret.",
         .variants = {{"branching", "Skips the product"}, {"masked", "Always multiplies"}},
         .sides = {"branching", "masked"},
         .operands = {decimal("key", "5"), decimal("x", "7"), decimal("y", "9")}}}},
      kGuide);
}

lesson::Trace trace_lesson(const lesson::Request& request) {
  static const std::map<std::string, lesson::Trace (*)(const lesson::Request&)> kOthers{
      {"by-hand", trace_square_by_hand},
      {"strategies", trace_strategy},
      {"splitting", trace_strategy},
      {"leak", trace_leak}};
  return (kOthers.contains(request.chapter) ? kOthers.at(request.chapter) : trace_kernel)(request);
}

}  // namespace mulbench::multiprecision
