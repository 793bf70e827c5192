// A run's points as rows. Each class prepares its statements once, and works inside the caller's transaction.
#pragma once

#include "engine/result.h"
#include "engine/store/sql.h"

namespace mulbench {

class PointWriter {
 public:
  PointWriter(const SQLite::Database& database, int64_t run_id);

  void add_pending(size_t position, const Point& point);
  // False, changing nothing, if the point has a result already.
  bool finish(size_t position, const PointResult& result);

 private:
  int64_t environment_id(const Facts& facts);
  void add_measurements(int64_t point_id, const PointResult& result);

  SQLite::Statement add_point_;
  SQLite::Statement finish_point_;
  SQLite::Statement add_environment_;
  SQLite::Statement add_measurement_;
};

class PointReader {
 public:
  PointReader(const SQLite::Database& database, int64_t run_id);

  std::vector<PointResult> all();
  std::optional<PointResult> find(const Point& point);

 private:
  PointResult read(const SQLite::Statement& row, Point point);
  const Facts& environment(int64_t id);

  SQLite::Statement all_;
  SQLite::Statement one_;
  SQLite::Statement measurements_;
  SQLite::Statement facts_;
  std::map<int64_t, Facts> environments_;  // many points share one
};

}  // namespace mulbench
