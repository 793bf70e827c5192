#include "engine/lesson/protocol.h"

#include <fmt/core.h>

#include "engine/support/json_fields.h"

// engine/run/json_codec.cpp has its own serializers for Value and Origin, so these types go through it or
// through text.
namespace mulbench::lesson {
namespace {

constexpr size_t kMaxOperandLength = 100'000;

Json write(const Value& value) {
  return std::visit([](const auto& held) { return Json(held); }, value);
}

Value read_value(const Json& in) {
  return in.is_number_integer() ? Value(in.get<int64_t>()) : in.get<std::string>();
}

Json write(const std::vector<Value>& values) {
  Json out = Json::array();
  for (const Value& value : values) {
    out.push_back(write(value));
  }
  return out;
}

std::vector<Value> read_values(const Json& in) {
  std::vector<Value> values;
  for (const Json& value : in) {
    values.push_back(read_value(value));
  }
  return values;
}

Json write(const Condition& condition) {
  Json out = Json::object();
  for (const auto& [axis, values] : condition) {
    out[axis] = write(values);
  }
  return out;
}

Condition read_condition(const Json& in, const char* field) {
  const Json listed = in.value(field, Json::object());
  Condition condition;
  for (const auto& [axis, values] : listed.items()) {
    condition[axis] = read_values(values);
  }
  return condition;
}

int int_at(const Json& in, size_t index) {
  return whole_number<int>(in.at(index));
}

Point read_point(const Json& in, const char* field = "point") {
  return decode<Point>(in.value(field, Json::object()));
}

}  // namespace

// NOLINTBEGIN: the library's macros, and the names that it looks for
NLOHMANN_JSON_SERIALIZE_ENUM(Colour, {{Colour::Grey, "grey"},
                                      {Colour::Sky, "sky"},
                                      {Colour::Amber, "amber"},
                                      {Colour::Green, "green"},
                                      {Colour::Blue, "blue"},
                                      {Colour::Orange, "orange"},
                                      {Colour::Pink, "pink"},
                                      {Colour::Olive, "olive"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Shade,
                             {{Shade::Tint, "tint"}, {Shade::Solid, "solid"}, {Shade::Outline, "outline"}})
NLOHMANN_JSON_SERIALIZE_ENUM(ViewKind, {{ViewKind::Grid, "grid"},
                                        {ViewKind::Registers, "registers"},
                                        {ViewKind::Listing, "listing"},
                                        {ViewKind::Lanes, "lanes"},
                                        {ViewKind::Waveform, "waveform"},
                                        {ViewKind::Bars, "bars"}})

// What a trace has thousands of travels as an array.
static void to_json(Json& out, const Area& area) {
  out = Json::array({area.x, area.y, area.width, area.height});
}
static void from_json(const Json& in, Area& area) {
  area = {int_at(in, 0), int_at(in, 1), int_at(in, 2), int_at(in, 3)};
}
static void to_json(Json& out, const Place& place) {
  out = Json::array({place.view, place.cell});
}
static void from_json(const Json& in, Place& place) {
  place = {int_at(in, 0), int_at(in, 1)};
}
static void to_json(Json& out, const Change& change) {
  out = Json::array({change.place.view, change.place.cell, change.look.text, change.look.role});
}
static void from_json(const Json& in, Change& change) {
  change = {{int_at(in, 0), int_at(in, 1)}, {in.at(2), in.at(3)}};
}

static void to_json(Json& out, const Counter& counter) {
  out = {{"label", counter.label}, {"metric", counter.metric}, {"origin", to_string(counter.origin)}};
}
static void from_json(const Json& in, Counter& counter) {
  counter = {in.at("label"), in.value("metric", ""), origin_named(in.at("origin").get<std::string>())};
}
static void to_json(Json& out, const Example& example) {
  out = {{"when", write(example.when)}, {"text", example.text}};
}
static void from_json(const Json& in, Example& example) {
  example = {read_condition(in, "when"), in.at("text")};
}
static void to_json(Json& out, const Setting& setting) {
  out = {{"name", setting.name},
         {"label", setting.label},
         {"values", write(setting.values)},
         {"usual", write(setting.usual)},
         {"applies_when", write(setting.applies_when)}};
}
static void from_json(const Json& in, Setting& setting) {
  setting = {in.at("name"), in.at("label"), read_values(in.at("values")), read_value(in.at("usual")),
             read_condition(in, "applies_when")};
}
static void to_json(Json& out, const Variant& variant) {
  out = {{"name", variant.name},
         {"summary", variant.summary},
         {"point", encode(variant.point)},
         {"explains", write(variant.explains)}};
}
static void from_json(const Json& in, Variant& variant) {
  variant = {in.at("name"), in.value("summary", ""), read_point(in), read_condition(in, "explains")};
}

#define MULBENCH_POINT_AND_FIELDS(Type, ...)                                          \
  MULBENCH_FIELDS_AND(Type, nlohmann_json_j["point"] = encode(nlohmann_json_t.point); \
                      , nlohmann_json_t.point = read_point(in);, __VA_ARGS__)
MULBENCH_FIELDS(Role, name, label, colour, shade)
MULBENCH_FIELDS(Look, text, role)
MULBENCH_FIELDS(Cell, label, look, area)
MULBENCH_FIELDS(Link, from, to)
MULBENCH_FIELDS(View, kind, title, area, cells, row_labels, column_labels, links, columns)
MULBENCH_FIELDS(Step, caption, key, changes, focus, counts)
MULBENCH_POINT_AND_FIELDS(Trace, roles, views, counters, steps, input, result)
MULBENCH_FIELDS(Operand, name, label, example, hint, examples_when)
MULBENCH_POINT_AND_FIELDS(Chapter, name, title, summary, variants, sides, settings, operands, stacked)
MULBENCH_FIELDS(Outline, title, chapters)
// NOLINTEND

namespace {

template <typename Type>
Type checked(const Json& output, const char* field) {
  Type value;
  std::string problem;
  try {
    output.at(field).get_to(value);
    problem = first_problem(value);
  } catch (const std::exception& error) {
    problem = error.what();
  }
  if (!problem.empty()) {
    throw InputError(fmt::format("the lesson's {} is malformed: {}", field, problem));
  }
  return value;
}

}  // namespace

bool is_request(const Json& input) {
  return input.contains("lesson");
}

Json answer(const Outline& outline, const Tracer& tracer, const Json& input) {
  const std::string wanted = is_request(input) ? input.value("lesson", "") : "";
  if (wanted == "outline") {
    return {{"outline", outline}};
  }
  if (wanted != "trace") {
    throw std::invalid_argument(R"(the input needs "lesson", as "outline" or "trace")");
  }
  const Chapter& chapter = outline.chapter(input.at("chapter").get<std::string>());
  const std::string variant = input.at("variant");
  Selection selection{chapter.name, {variant}, read_point(input, "settings")};
  read_field(input, "operands", selection.operands);
  try {
    const Request request{chapter.name, variant, point_of(chapter, variant, selection.settings),
                          operands_of(chapter, selection)};
    for (const auto& [name, text] : request.operands) {
      if (text.size() > kMaxOperandLength) {
        throw BadOperand(name, fmt::format("is longer than {} characters", kMaxOperandLength));
      }
    }
    return {{"trace", tracer(request)}};
  } catch (const BadOperand& bad) {
    return {{"refused", bad.operand}, {"reason", bad.reason}};
  }
}

Outline ask_outline(const Channel& study) {
  return checked<Outline>(study({{"lesson", "outline"}}), "outline");
}

Trace ask_trace(const Channel& study, const Chapter& chapter, const Selection& selection, size_t side) {
  const Json output = study({{"lesson", "trace"},
                             {"chapter", chapter.name},
                             {"variant", chapter.variant(selection.sides.at(side)).name},
                             {"settings", encode(selection.settings)},
                             {"operands", operands_of(chapter, selection)}});
  if (output.contains("refused")) {
    const Json reason = output.value("reason", Json("is refused"));
    if (!output["refused"].is_string() || !reason.is_string()) {
      throw InputError("the lesson's refusal is malformed: its operand and reason must be text");
    }
    throw BadOperand(output["refused"], reason);
  }
  return checked<Trace>(output, "trace");
}

}  // namespace mulbench::lesson
