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
NLOHMANN_JSON_SERIALIZE_ENUM(Base, {{Base::None, "none"},
                                    {Base::Hex, "hex"},
                                    {Base::Decimal, "decimal"},
                                    {Base::HexBytes, "hexbytes"}})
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
MULBENCH_FIELDS(Operand, name, label, example, hint, examples_when, base)
MULBENCH_FIELDS(Section, heading, text)
MULBENCH_FIELDS(Question, at, ask, answer, examples_only)
MULBENCH_FIELDS(Exercise, operands, ask, answer)
MULBENCH_FIELDS(ChartToMeasure, title, remark, name, sweep)
MULBENCH_POINT_AND_FIELDS(Chapter, name, title, summary, variants, sides, settings, operands, stacked,
                          is_warm_up, takes_code, story, terms, questions, exercises, chart)
MULBENCH_FIELDS(Outline, title, chapters, opening, ending, chart)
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

void fill_in(Json& fields, const Json& more) {
  for (const auto& [name, value] : more.items()) {
    fields.at(name) = value;
  }
}

Request request_for(const Chapter& chapter, const Selection& selection) {
  const std::string& variant = selection.sides.front();
  Request request{chapter.name, variant, point_of(chapter, variant, selection.settings),
                  operands_of(chapter, selection)};
  request.code = selection.code;
  for (const Operand& operand : chapter.operands) {
    if (request.operands[operand.name].size() > kMaxOperandLength) {
      throw BadOperand(operand.name, fmt::format("is longer than {} characters", kMaxOperandLength));
    }
    const Base typed = base_of(operand, selection);
    request.base = is_number(typed) ? typed : request.base;
    if (typed != operand.base) {
      request.operands[operand.name] = request.operand(
          operand.name, [&](const std::string& text) { return converted(text, typed, operand.base); });
    }
  }
  return request;
}

}  // namespace

Outline with_guide(const Outline& outline, const Json& guide) {
  Json whole = outline;
  Json rest = guide;
  for (const auto& [name, fields] : guide.at("chapters").items()) {
    fill_in(whole["chapters"][&outline.chapter(name) - outline.chapters.data()], fields);
  }
  rest.erase("chapters");
  fill_in(whole, rest);
  return whole;
}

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
  Selection selection{
      input.at("chapter"), {input.at("variant").get<std::string>()}, read_point(input, "settings")};
  read_field(input, "operands", selection.operands);
  read_field(input, "base", selection.base);
  if (input.contains("code")) {
    selection.code = decode<UserCode>(input["code"]);
  }
  try {
    return {{"trace", tracer(request_for(with_own_code(outline, selection.code).chapter(selection.chapter),
                                         selection))}};
  } catch (const BadOperand& bad) {
    return {{"refused", bad.operand}, {"reason", bad.reason}};
  }
}

Outline ask_outline(const Channel& study) {
  return checked<Outline>(study({{"lesson", "outline"}}), "outline");
}

Trace ask_trace(const Channel& study, const Chapter& chapter, const Selection& selection, size_t side) {
  const std::string& variant = chapter.variant(selection.sides.at(side)).name;
  Json input{{"lesson", "trace"},
             {"chapter", chapter.name},
             {"variant", variant},
             {"settings", encode(selection.settings)},
             {"operands", operands_of(chapter, selection)},
             {"base", selection.base}};
  if (selection.code && selection.code->strategy == variant) {
    input["code"] = encode(*selection.code);
  }
  const Json output = study(input);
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
