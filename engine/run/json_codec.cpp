#include "engine/json.h"
#include "engine/run/run.h"
#include "engine/sample.h"
#include "engine/support/json_fields.h"

template <typename Type>
struct nlohmann::adl_serializer<std::optional<Type>> {
  static void to_json(json& out, const std::optional<Type>& value) { out = value ? json(*value) : json(); }
  static void from_json(const json& in, std::optional<Type>& value) {
    value = in.is_null() ? std::nullopt : std::optional(in.get<Type>());
  }
};

template <>
struct nlohmann::adl_serializer<mulbench::Value> {
  static void to_json(json& out, const mulbench::Value& value) {
    std::visit([&](const auto& held) { out = held; }, value);
  }
  static void from_json(const json& in, mulbench::Value& value) {
    value = in.is_number_integer() ? mulbench::Value(in.get<int64_t>()) : in.get<std::string>();
  }
};

// An unknown origin or status throws: the library's enum macro would quietly take the first.
template <>
struct nlohmann::adl_serializer<mulbench::Origin> {
  static void to_json(json& out, mulbench::Origin origin) { out = mulbench::to_string(origin); }
  static void from_json(const json& in, mulbench::Origin& origin) {
    origin = mulbench::origin_named(in.get<std::string>());
  }
};

template <>
struct nlohmann::adl_serializer<mulbench::Status> {
  static void to_json(json& out, mulbench::Status status) { out = mulbench::to_string(status); }
  static void from_json(const json& in, mulbench::Status& status) {
    status = mulbench::status_named(in.get<std::string>());
  }
};

namespace mulbench {

// NOLINTBEGIN: the library's macros
NLOHMANN_JSON_SERIALIZE_ENUM(Better, {{Better::Lower, "lower"}, {Better::Higher, "higher"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Comparison, {{Comparison::Saving, "saving"},
                                          {Comparison::Difference, "difference"},
                                          {Comparison::Ratio, "ratio"},
                                          {Comparison::Crossover, "crossover"},
                                          {Comparison::Ranking, "ranking"}})
NLOHMANN_JSON_SERIALIZE_ENUM(ChartKind, {{ChartKind::Lines, "lines"},
                                         {ChartKind::Bars, "bars"},
                                         {ChartKind::Stacked, "stacked"},
                                         {ChartKind::HeatMap, "heat-map"},
                                         {ChartKind::Scatter, "scatter"}})
MULBENCH_FIELDS(Interval, low, high)
MULBENCH_FIELDS(Measurement, metric, value, origin, samples, discarded, confidence)
MULBENCH_FIELDS(PointResult, point, status, detail, measurements, evidence, environment)
MULBENCH_FIELDS(Paper, id, short_name, citation, errata, bibtex, summary)
MULBENCH_FIELDS(Figure, paper, peer, source, platform, point, metric, value, origin, same_platform, note)
MULBENCH_FIELDS(Claim, paper, name, point, metric, baseline, comparison, along, published, tolerance,
                same_platform, needs_gpu, note, fitted, part, on_request)
MULBENCH_FIELDS(Literature, papers, figures, claims)
MULBENCH_FIELDS(Choice, name, summary, label)
MULBENCH_FIELDS(IntegerRange, min, max, step)
MULBENCH_FIELDS(ConditionalDefaults, when, values)
MULBENCH_FIELDS(Axis, name, label, summary, choices, range, defaults, applies_when, defaults_when, hex_bits,
                hex_range, takes_code)
MULBENCH_FIELDS(Metric, name, label, unit, summary, headline, better, grows_with)
MULBENCH_FIELDS(Requirement, name, found, detail)
MULBENCH_FIELDS(ChartPreset, name, label, kind, metric, x_axis, series_axis, x_metric, parts, baseline,
                log_scale, show_peers, sweep, only, crossovers, featured, beside)
MULBENCH_FIELDS(StudyDescription, id, title, summary, axes, metrics, size_axis, timed_when, literature,
                requirements, rank, charts, code_suffixes)
MULBENCH_FIELDS(CodeOptions, defines, include_folders, links, optimisation, arguments)
MULBENCH_FIELDS(UserCode, strategy, file_name, symbol, content, includes, path, hash, imported, options)
MULBENCH_FIELDS(Sweep, study, axes, seed, code, inputs, leak_test, timing_workers)
MULBENCH_FIELDS(RunHeader, id, uuid, created, title, notes)
MULBENCH_FIELDS(Opening, status, detail, handle, input_count, environment, patience)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Reading, metric, value, origin)  // no number without its origin
MULBENCH_FIELDS(Sample, status, detail, readings, evidence, disturbed)
// NOLINTEND

template <typename Type>
Json encode(const Type& value) {
  return value;
}

template <typename Type>
Type decode(const Json& json) {
  return json.get<Type>();
}

#define MULBENCH_TRAVELS(Type)       \
  template Json encode(const Type&); \
  template Type decode(const Json&);
MULBENCH_TRAVELS(Point)
MULBENCH_TRAVELS(Condition)
MULBENCH_TRAVELS(PointResult)
MULBENCH_TRAVELS(Literature)
MULBENCH_TRAVELS(StudyDescription)
MULBENCH_TRAVELS(UserCode)
MULBENCH_TRAVELS(Sweep)
MULBENCH_TRAVELS(RunHeader)
MULBENCH_TRAVELS(Opening)
MULBENCH_TRAVELS(Sample)

std::string to_line(const Json& json, int indent) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

}  // namespace mulbench
