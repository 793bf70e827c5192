#include "engine/plugin/lesson_guide.h"
#include "plugins/x25519/lesson/chapters.h"
#include "plugins/x25519/study.h"

namespace mulbench::x25519 {
namespace {

constexpr const char* kGuide =
#include "lesson/guide.toml.inc"
    ;

// RFC 7748, section 6.1.
constexpr const char* kAliceSecret = "77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a";
constexpr const char* kBobSecret = "5dab087e624a8a4b79e17f8b83800ee66f3bb1292618b6fd1c2f8b27ff88e0eb";
constexpr const char* kBobPublic = "de9edb7d7b7dc1b4d35b61c2ece435373f8343c85b78674dadfc7e146f882b4f";

constexpr const char* kBytesHint = "32 bytes in hex, the lowest first";

lesson::Variant strategy(const char* name, const char* summary, Condition explains = {}) {
  return {name, summary, {{"strategy", name}}, std::move(explains)};
}

}  // namespace

Input input_of(const lesson::Request& request, Operation operation) {
  const Notation notation = notation_of(operation);
  return {request.operand(notation.first, notation.parse), request.operand(notation.second, notation.parse)};
}

Point host_point(const std::string& strategy, const Point& settings) {
  Point point{{"target", "cpu"},
              {"operation", "scalar-multiply"},
              {"strategy", strategy},
              {"threads", 1},
              {"batch", 1}};
  if (strategy != "tuned") {
    point["inversion"] = settings.at("inversion");
  }
  return point;
}

// OpenCL runs the same source as CUDA, and needs no GPU.
Point gpu_point(const std::string& strategy, Operation operation) {
  return {{"target", "opencl"},
          {"operation", operation == Operation::ScalarMultiply ? "scalar-multiply" : "field-multiply"},
          {"strategy", strategy},
          {"threads", 32},
          {"batch", 1}};
}

lesson::Trace finish_checked(lesson::Recorder& lesson, const Point& point, const Input& input,
                             const Element& result) {
  const Operation operation = plugin::name_at(point, "operation") == "scalar-multiply"
                                  ? Operation::ScalarMultiply
                                  : Operation::FieldMultiply;
  check_result(operation, input, result);
  const auto [first, second, format, parse] = notation_of(operation);
  return lesson.finish(point, {{first, format(input.first)}, {second, format(input.second)}},
                       {{"result", format(result)}});
}

lesson::View key_grid(std::string title, lesson::Area area) {
  return lesson::grid(std::move(title), area, 8, 32);
}

lesson::Outline lesson_outline() {
  const std::vector<lesson::Operand> key_and_point{
      {"scalar", "Key", kAliceSecret, kBytesHint, {}, lesson::Base::HexBytes},
      {"u", "u of P", kBobPublic, kBytesHint, {}, lesson::Base::HexBytes}};
  const lesson::Setting inversion{"inversion",
                                  "Inversion",
                                  {"fermat", "euclid"},
                                  "fermat",
                                  {{"strategy", {"serial", "double-and-add", "sliding-window", "wnaf"}}}};
  const Point on_host{{"operation", "scalar-multiply"}, {"target", "cpu"}};
  return plugin::guided(
      {"X25519 key agreement",
       {{.name = "by-hand",
         .title = "A small curve",
         .summary = "The whole exchange, on a curve so small that all of its points can be drawn.",
         .variants = {{"Alice and Bob", "Modulo 19"}},
         .sides = {"Alice and Bob"},
         .operands = {{"alice", "Alice's secret", "2", "From 1 to 6", {}, lesson::Base::Decimal},
                      {"bob", "Bob's secret", "5", "From 1 to 6", {}, lesson::Base::Decimal}},
         .is_warm_up = true},
        {.name = "exchange",
         .title = "Alice and Bob agree on a key",
         .summary =
             "Each multiplies a point by a secret number, twice. They end with the same point, which a "
             "listener cannot work out.",
         .variants = {{"Alice", "Knows a"}, {"Bob", "Knows b"}},
         .sides = {"Alice", "Bob"},
         .operands = {{"alice", "Alice's secret", kAliceSecret, kBytesHint, {}, lesson::Base::HexBytes},
                      {"bob", "Bob's secret", kBobSecret, kBytesHint, {}, lesson::Base::HexBytes}}},
        {.name = "ladder",
         .title = "The ladder, bit by bit",
         .summary = "Each bit of the key doubles one of two points, and replaces the other by their sum.",
         .point = on_host,
         .variants = {strategy("serial", "The thesis's ladder"),
                      strategy("tuned", "Ours, in constant time",
                               {{"operation", {"scalar-multiply"}},
                                {"strategy", {"tuned-batch", "openssl", "libsodium"}}})},
         .sides = {"serial", "tuned"},
         .settings = {inversion},
         .operands = key_and_point},
        {.name = "step",
         .title = "One step, on one lane and on four",
         .summary = "Many of a step's operations do not depend on each other, so GPU threads can share them.",
         .point = {{"operation", "scalar-multiply"}, {"swap", "masked"}},
         .variants = {strategy("serial", "One thread"),
                      strategy("four-lane", "Four threads", {{"strategy", {"dynamic"}}})},
         .sides = {"serial", "four-lane"},
         .settings = {{"bit", "Bit of the key", {254, 253, 252, 128, 0}, 128}},
         .operands = key_and_point,
         .stacked = true},
        {.name = "multiply",
         .title = "One product, on one lane and on ten",
         .summary = "A field product is ten sums of ten limb products. Ten threads can take a sum each.",
         .point = {{"operation", "field-multiply"}},
         .variants = {strategy("serial", "One thread",
                               {{"operation", {"field-multiply"}},
                                {"strategy", {"four-lane", "dynamic", "tuned", "tuned-batch"}}}),
                      strategy("ten-lane", "Ten threads")},
         .sides = {"serial", "ten-lane"},
         .operands = {{"a",
                       "a",
                       "6a2cb91da5fb77b12a99c0eb872f4cdf4566b25172c1163c7da518730a6d0770",
                       "An integer",
                       {},
                       lesson::Base::Hex},
                      {"b",
                       "b",
                       "4f2b886f147efcad4d67785bc843833f3735e4ecc2615bd3b4c17d7b7ddb9ede",
                       "An integer",
                       {},
                       lesson::Base::Hex}}},
        {.name = "leak",
         .title = "How double-and-add leaks the key",
         .summary = "If the work depends on the key, then watching the work reveals the key.",
         .point = on_host,
         .variants = {strategy("double-and-add", "Adds for each one"),
                      strategy("sliding-window", "Adds for each window"), strategy("wnaf", "Signed digits"),
                      strategy("serial", "The ladder")},
         .sides = {"double-and-add", "serial"},
         .settings = {inversion},
         .operands = key_and_point}}},
      kGuide);
}

lesson::Trace trace_lesson(const lesson::Request& request) {
  static const std::map<std::string, lesson::Trace (*)(const lesson::Request&)> kChapters{
      {"by-hand", trace_small_curve}, {"exchange", trace_exchange},      {"ladder", trace_ladder},
      {"step", trace_step},           {"multiply", trace_field_product}, {"leak", trace_leak}};
  return kChapters.at(request.chapter)(request);
}

}  // namespace mulbench::x25519
