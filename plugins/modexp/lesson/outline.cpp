#include <algorithm>

#include <fmt/core.h>

#include "engine/hex.h"
#include "engine/plugin/lesson_guide.h"
#include "plugins/modexp/lesson/chapters.h"
#include "plugins/modexp/study.h"

namespace mulbench::modexp {
namespace {

constexpr const char* kGuide =
#include "lesson/guide.toml.inc"
    ;

// What fits on a projector.
constexpr size_t kMostModulusBits = 128;
constexpr size_t kMostExponentBits = 32;

constexpr const char* kAnyModulus = "c5a3e9174db7";
constexpr const char* kDiminishedModulus = "ffff3a5c16e9";

// A chart's point opens the one chapter in which its strategy is `explained`.
std::vector<lesson::Variant> variants(const std::vector<std::string>& others,
                                      const std::vector<std::string>& explained) {
  static const Facts kSummaries{
      {"classical", "Divides after each row"}, {"morita-yang", "Never guesses too high"},
      {"montgomery", "Clears the low digit"},  {"montgomery-cm", "Shares reductions"},
      {"dr", "Folds the top back in"},         {"dr-cm", "Shares folds"},
      {"barrett", "Uses a reciprocal"},        {"tuned", "Sliding windows"}};
  std::vector<lesson::Variant> all;
  all.reserve(others.size() + explained.size());
  for (const std::string& name : others) {
    all.push_back({name, kSummaries.at(name)});
  }
  for (const std::string& name : explained) {
    all.push_back({name, kSummaries.at(name), {{"strategy", name}}});
  }
  return all;
}

std::vector<lesson::Operand> operands(const char* exponent, const char* modulus) {
  return {{"base", "A", "9e3779b97f4a", "The base", {}, lesson::Base::Hex},
          {"exponent", "Exponent", exponent, "Up to 32 bits", {}, lesson::Base::Hex},
          {"modulus", "N", modulus, "The modulus, up to 128 bits", {}, lesson::Base::Hex}};
}

Bytes integer_at(const lesson::Request& request, const char* name, size_t most_bits) {
  Bytes integer = request.operand(name, integer_from_hex);
  if (bit_length(integer) > most_bits) {
    throw lesson::BadOperand(
        name, fmt::format("has {} bits, and the lesson can show {}", bit_length(integer), most_bits));
  }
  return integer;
}

Problem problem_at(const lesson::Request& request, Form form) {
  Problem problem{integer_at(request, "base", kMostModulusBits),
                  integer_at(request, "exponent", kMostExponentBits),
                  integer_at(request, "modulus", kMostModulusBits)};
  if (bit_length(problem.exponent) == 0) {
    throw lesson::BadOperand("exponent", "is zero, which has no bits to step through");
  }
  if (bit_length(problem.modulus) < 2) {
    throw lesson::BadOperand("modulus", "must be at least 2");
  }
  try {
    operands_for(problem, {form, 8, kLessonDelta});
  } catch (const std::invalid_argument&) {
    throw lesson::BadOperand(
        "modulus",
        form == Form::Odd
            ? "must be odd for Montgomery's method"
            : "must start with the bytes ff ff for a diminished radix, and go on with more than zeros");
  }
  return problem;
}

// With the sizes, where `run` can take them.
Point point_for(const std::string& strategy, const Problem& problem) {
  Point point{{"target", "cpu"},
              {"strategy", strategy},
              {"exponent_bits", static_cast<int64_t>(bit_length(problem.exponent))}};
  if (bit_length(problem.modulus) == kMostModulusBits) {
    point["bits"] = static_cast<int64_t>(kMostModulusBits);
  }
  if (strategy != "tuned") {
    point["digit_bits"] = "8";
  }
  return point;
}

}  // namespace

lesson::Outline lesson_outline() {
  const Point sizes{{"bits", 48}, {"digit_bits", "8"}};
  std::vector<lesson::Variant> scans = variants(
      {"classical", "morita-yang", "montgomery", "montgomery-cm", "dr", "dr-cm", "barrett"}, {"tuned"});
  scans.back().point["target"] = "cpu";
  scans.back().explains = {{"strategy", {"openssl", "gmp"}}};
  return plugin::guided(
      {"Modular exponentiation in small memory",
       {{.name = "by-hand",
         .title = "A power by hand",
         .summary =
             "Square for every bit of the exponent, multiply for every one bit, and keep only remainders.",
         .variants = {{"square-and-multiply", "With plain remainders"}},
         .sides = {"square-and-multiply"},
         .operands = {{"base", "A", "4", "The base", {}, lesson::Base::Decimal},
                      {"exponent", "Exponent", "13", "Up to 1023", {}, lesson::Base::Decimal},
                      {"modulus", "N", "497", "The modulus, up to a million", {}, lesson::Base::Decimal}},
         .is_warm_up = true},
        {.name = "bits",
         .title = "The exponent, bit by bit",
         .summary =
             "A huge power takes few products: a squaring for each bit, and a multiplication for each one "
             "bit, or for each window of bits.",
         .point = sizes,
         .variants = scans,
         .sides = {"montgomery", "tuned"},
         .operands = operands("db36", kDiminishedModulus)},
        {.name = "product",
         .title = "Multiply a little, reduce a little",
         .summary =
             "Reducing after each row keeps a product hardly longer than N. Methods differ in how they "
             "find the multiple of N.",
         .point = sizes,
         .variants = variants({}, {"classical", "morita-yang", "montgomery", "barrett"}),
         .sides = {"classical", "montgomery"},
         .operands = operands("6", kAnyModulus)},
        {.name = "fold",
         .title = "A modulus of a special shape",
         .summary =
             "If N is just below a power of 256, reducing needs no quotient, and its rows are shorter.",
         .point = sizes,
         .variants = variants({"classical", "morita-yang", "montgomery", "barrett"}, {"dr"}),
         .sides = {"montgomery", "dr"},
         .operands = operands("6", kDiminishedModulus)},
        {.name = "shared",
         .title = "The common multiplicand",
         .summary = "A one bit needs S × C and S × S. Reduce S once for both, and you trade memory for time.",
         .point = sizes,
         .variants = variants({"montgomery", "dr"}, {"montgomery-cm", "dr-cm"}),
         .sides = {"montgomery", "montgomery-cm"},
         .operands = operands("7", kDiminishedModulus)}}},
      kGuide);
}

lesson::Trace trace_lesson(const lesson::Request& request) {
  if (request.chapter == "by-hand") {
    return trace_by_hand(request);
  }
  const PaperMethod* method = Settings{request.variant}.method();
  const Problem problem = problem_at(request, method == nullptr ? Form::Odd : method->form);
  const auto finish = [&](lesson::Recorder lesson, const Bytes& answer) {
    return lesson.finish(point_for(request.variant, problem), request.operands,
                         {{"result", hex_of_integer(answer)}});
  };
  if (method == nullptr) {
    const WindowRun run = watch_windows(problem);
    return finish(record_windows(run, request.number(hex_of_integer(run.answer))), run.answer);
  }
  const WatchedRun run = watch_method(*method, problem);
  const CloseUp close_up = request.chapter == "shared" ? CloseUp::LastBit : CloseUp::FirstProduct;
  const std::string answer = request.number(hex_of_integer(run.answer));
  return finish(request.chapter == "bits" ? record_bits(run, answer) : record_digits(run, close_up, answer),
                run.answer);
}

}  // namespace mulbench::modexp
