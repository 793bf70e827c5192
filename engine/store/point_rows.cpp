#include "engine/store/point_rows.h"

#include <algorithm>

#include "engine/json.h"
#include "engine/support/float_from_chars.h"

namespace mulbench {
namespace {

enum PointColumn : uint8_t { Id, Values, State, Detail, Evidence, Environment };
enum MeasurementColumn : uint8_t { Name, Amount, Source, Low, High, Samples, Discarded };

// Most evidence is empty, and the parser is slow to start.
Facts facts_in(const SQLite::Column& column) {
  return column.getBytes() <= 2 ? Facts{} : Json::parse(column.getText()).get<Facts>();
}

// Samples are most of a run, and the JSON parser takes several times as long over them. It is left whatever
// is not in the compact form that we write.
std::vector<double> numbers_in(const SQLite::Column& column) {
  const std::string_view text = column.getText();
  if (text.size() <= 2) {
    return {};
  }
  std::vector<double> numbers(1 + std::ranges::count(text, ','));
  const char* mark = text.data();
  for (double& number : numbers) {
    const auto [end, error] = float_from_chars(mark + 1, text.data() + text.size(), number);
    if (error != std::errc{} || *end != (&number == &numbers.back() ? ']' : ',')) {
      return Json::parse(text).get<std::vector<double>>();
    }
    mark = end;
  }
  return numbers;
}

}  // namespace

PointWriter::PointWriter(const SQLite::Database& database, int64_t run_id)
    : add_point_(prepare(database, "INSERT INTO points (run_id, position, point) VALUES (?, ?, ?)", run_id)),
      finish_point_(prepare(database,
                            "UPDATE points SET status = ?3, detail = ?4, evidence = ?5, environment_id = ?6 "
                            "WHERE run_id = ?1 AND position = ?2 AND status = 'pending' RETURNING id",
                            run_id)),
      // The update changes nothing, but returns the id. Setting the id itself would scan every point.
      add_environment_(database,
                       "INSERT INTO environments (facts) VALUES (?) "
                       "ON CONFLICT DO UPDATE SET facts = facts RETURNING id"),
      add_measurement_(database, "INSERT INTO measurements VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)") {}

void PointWriter::add_pending(size_t position, const Point& point) {
  add_point_.reset();
  add_point_.bind(2, static_cast<int64_t>(position));
  add_point_.bind(3, to_line(encode(point)));
  add_point_.exec();
}

bool PointWriter::finish(size_t position, const PointResult& result) {
  finish_point_.bind(2, static_cast<int64_t>(position));
  finish_point_.bind(3, std::string(to_string(result.status)));
  finish_point_.bind(4, result.detail);
  finish_point_.bind(5, to_line(result.evidence));
  finish_point_.bind(6, environment_id(result.environment));
  const bool was_pending = finish_point_.executeStep();
  const int64_t point_id = was_pending ? finish_point_.getColumn(0).getInt64() : 0;
  finish_point_.reset();
  if (was_pending) {
    add_measurements(point_id, result);
  }
  return was_pending;
}

int64_t PointWriter::environment_id(const Facts& facts) {
  add_environment_.bind(1, to_line(facts));
  add_environment_.executeStep();
  const int64_t id = add_environment_.getColumn(0).getInt64();
  add_environment_.reset();
  return id;
}

void PointWriter::add_measurements(int64_t point_id, const PointResult& result) {
  SQLite::Statement& insert = add_measurement_;
  int position = 0;
  for (const Measurement& measurement : result.measurements) {
    insert.reset();
    insert.clearBindings();
    insert.bind(1, point_id);
    insert.bind(2, position++);
    insert.bind(3, measurement.metric);
    insert.bind(4, measurement.value);
    insert.bind(5, std::string(to_string(measurement.origin)));
    if (measurement.confidence) {
      insert.bind(6, measurement.confidence->low);
      insert.bind(7, measurement.confidence->high);
    }
    insert.bind(8, to_line(measurement.samples));
    insert.bind(9, to_line(measurement.discarded));
    insert.exec();
  }
}

PointReader::PointReader(const SQLite::Database& database, int64_t run_id)
    : all_(prepare(database,
                   "SELECT id, point, status, detail, evidence, environment_id FROM points "
                   "WHERE run_id = ? ORDER BY position",
                   run_id)),
      one_(prepare(database,
                   "SELECT id, point, status, detail, evidence, environment_id FROM points "
                   "WHERE run_id = ? AND point = ?",
                   run_id)),
      measurements_(database,
                    "SELECT metric, value, origin, ci_low, ci_high, samples, discarded FROM measurements "
                    "WHERE point_id = ? ORDER BY position"),
      facts_(database, "SELECT facts FROM environments WHERE id = ?") {}

std::vector<PointResult> PointReader::all() {
  std::vector<PointResult> points;
  for (all_.reset(); all_.executeStep();) {
    points.push_back(read(all_, decode<Point>(Json::parse(all_.getColumn(Values).getText()))));
  }
  return points;
}

std::optional<PointResult> PointReader::find(const Point& point) {
  one_.reset();
  one_.bind(2, to_line(encode(point)));
  return one_.executeStep() ? std::optional(read(one_, point)) : std::nullopt;
}

PointResult PointReader::read(const SQLite::Statement& row, Point point) {
  PointResult result{.point = std::move(point),
                     .status = status_named(row.getColumn(State).getText()),
                     .detail = row.getColumn(Detail).getString(),
                     .evidence = facts_in(row.getColumn(Evidence))};
  if (!row.isColumnNull(Environment)) {
    result.environment = environment(row.getColumn(Environment).getInt64());
  }
  SQLite::Statement& rows = measurements_;
  rows.reset();
  rows.bind(1, row.getColumn(Id).getInt64());
  while (rows.executeStep()) {
    result.measurements.push_back({rows.getColumn(Name).getString(), rows.getColumn(Amount).getDouble(),
                                   origin_named(rows.getColumn(Source).getText()),
                                   numbers_in(rows.getColumn(Samples)),
                                   numbers_in(rows.getColumn(Discarded))});
    if (!rows.isColumnNull(Low)) {
      result.measurements.back().confidence = {rows.getColumn(Low).getDouble(),
                                               rows.getColumn(High).getDouble()};
    }
  }
  return result;
}

const Facts& PointReader::environment(int64_t id) {
  const auto [known, added] = environments_.try_emplace(id);
  if (added) {
    facts_.reset();
    facts_.bind(1, id);
    facts_.executeStep();
    known->second = facts_in(facts_.getColumn(0));
  }
  return known->second;
}

}  // namespace mulbench
