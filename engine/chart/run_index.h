// Runs and their study's figures as one table, with each axis value turned into a small number. Charts and
// tables group and sort by those. A point keeps its place while its run fills in, so the index stays true.
#pragma once

#include "engine/chart/chart_data.h"

namespace mulbench {

struct Division;

// Counts an axis's values from 1, in their order.
using Code = uint32_t;
inline constexpr Code kAbsent = 0;

struct AxisColumn {
  std::vector<Value> values;
  std::vector<Code> codes;  // for each row
  std::vector<Code> taken;  // by the runs' points, ascending

  [[nodiscard]] const Value& value(Code code) const { return values[code - 1]; }
  // kAbsent if no row has the value.
  [[nodiscard]] Code code_of(const Value& value) const;
  // The codes that occur in these rows, ascending.
  [[nodiscard]] std::vector<Code> taken_in(std::span<const uint32_t> rows) const;
};

struct PointPlace {
  size_t run = 0;
  size_t position = 0;

  bool operator==(const PointPlace&) const = default;
};

class RunIndex {
 public:
  // The runs must outlive the index. There must be at least one.
  explicit RunIndex(std::span<const Run* const> runs);

  [[nodiscard]] const std::vector<const Run*>& runs() const { return runs_; }
  // The main run's, with the axes and metrics that only the others have, and kRunAxis if there are others.
  [[nodiscard]] const StudyDescription& study() const { return study_; }
  [[nodiscard]] bool is_across_studies() const;
  // The user's name for the run, or "run 3".
  [[nodiscard]] std::string name_of(size_t run) const;

  // One for each axis of study(). A peer, and an imported point with no strategy, stands under its source's
  // name on the strategy axis.
  [[nodiscard]] const std::vector<AxisColumn>& columns() const { return columns_; }
  // Throws UsageError for an unknown name.
  [[nodiscard]] size_t axis_number(std::string_view name) const;

  // The rows are the points of each run in turn, and then the figures.
  [[nodiscard]] size_t point_count() const { return first_rows_.back(); }
  [[nodiscard]] size_t row_of(PointPlace place) const { return first_rows_[place.run] + place.position; }
  [[nodiscard]] PointPlace place_of(size_t row) const;
  [[nodiscard]] const PointResult& result_at(size_t row) const;
  [[nodiscard]] const Figure& figure_at(size_t row) const;

 private:
  void fill_columns(const std::vector<std::vector<Division>>& divisions);

  std::vector<const Run*> runs_;
  std::vector<size_t> first_rows_;
  StudyDescription study_;
  std::vector<AxisColumn> columns_;
};

// A peer has code of its own, so on these axes it stands under its name.
inline bool names_peers(const Axis& axis) {
  return axis.name == kStrategyAxis || axis.name == kMultiplierAxis;
}

// Where a user's table says that the point's numbers come from. Empty if it does not say.
std::string imported_source(const PointResult& result);

// As their namesakes in chart_data.h, for a caller that draws the same runs again and again.
ChartSpec default_chart(const RunIndex& index);
ChartSpec chart_of(const RunIndex& index, const ChartPreset& preset);
ChartData build_chart(const RunIndex& index, const ChartSpec& spec);

// Gives a scatter its second metric, stacked bars their parts and a heat map a second axis, if the spec lacks
// them.
void complete_chart(const RunIndex& index, ChartSpec& spec);

}  // namespace mulbench
