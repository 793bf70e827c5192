#include "engine/chart/run_index.h"

#include <numeric>
#include <unordered_map>

#include "engine/run/provenance.h"
#include "engine/support/lists.h"

namespace mulbench {
namespace {

template <typename Item>
void add_missing(std::vector<Item>& items, const std::vector<Item>& others) {
  for (const Item& other : others) {
    if (std::ranges::count(items, other.name, &Item::name) == 0) {
      items.push_back(other);
    }
  }
}

StudyDescription merged_study(const std::vector<const Run*>& runs,
                              const std::vector<std::vector<Division>>& divisions) {
  StudyDescription study = runs.front()->study;
  Axis run_axis{.name = kRunAxis, .label = "Run", .summary = "The run that the point belongs to"};
  for (const Run* run : runs) {
    add_missing(study.axes, run->study.axes);
    add_missing(study.metrics, run->study.metrics);
    run_axis.choices.push_back({std::to_string(run->header.id)});
  }
  for (size_t kind = 0; kind < divisions.front().size(); ++kind) {
    if (std::ranges::any_of(divisions, [&](const auto& of_run) { return of_run[kind].varies(); })) {
      Axis& axis = study.axes.emplace_back(divisions.front()[kind].axis);
      for (const std::vector<Division>& of_run : divisions) {
        add_missing(axis.choices, of_run[kind].axis.choices);
      }
    }
  }
  if (runs.size() > 1) {
    study.axes.push_back(std::move(run_axis));
  }
  return study;
}

// Numbers the values as they come, and puts them in order at the end.
class ColumnWriter {
 public:
  ColumnWriter(const Axis& axis, size_t rows) : axis_(axis), rows_(rows) {}

  [[nodiscard]] const std::string& name() const { return axis_.name; }
  [[nodiscard]] bool has(size_t row) const { return rows_[row] != kAbsent; }

  void set(size_t row, const Value& value) {
    if (last_ == kAbsent || *values_[last_ - 1] != value) {
      const auto [found, is_new] = codes_.try_emplace(value, values_.size() + 1);
      if (is_new) {
        values_.push_back(&found->first);
      }
      last_ = found->second;
    }
    rows_[row] = last_;
  }

  AxisColumn finish() {
    std::vector<size_t> order(values_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [this](size_t each) -> const Value& { return *values_[each]; });
    if (!axis_.choices.empty()) {
      std::ranges::stable_sort(order, {}, [this](size_t each) {
        return std::ranges::find(axis_.choices, to_string(*values_[each]), &Choice::name);
      });
    }
    AxisColumn column{.codes = std::move(rows_)};
    std::vector<Code> ordered(values_.size() + 1);
    for (const size_t each : order) {
      column.values.push_back(*values_[each]);
      ordered[each + 1] = column.values.size();
    }
    for (Code& code : column.codes) {
      code = ordered[code];
    }
    return column;
  }

 private:
  const Axis& axis_;
  std::vector<Code> rows_;
  std::unordered_map<Value, Code> codes_;
  std::vector<const Value*> values_;
  Code last_ = kAbsent;
};

// The writers are in the order of their names, as a point's coordinates are.
void write_point(const std::vector<ColumnWriter*>& writers, size_t row, const Point& point) {
  auto next = writers.begin();
  for (const auto& [name, value] : point) {
    const auto found = std::find_if(
        next, writers.end(), [&axis = name](const ColumnWriter* writer) { return writer->name() == axis; });
    if (found != writers.end()) {
      (*found)->set(row, value);
      next = found + 1;
    }
  }
}

}  // namespace

Code AxisColumn::code_of(const Value& value) const {
  const size_t index = index_of(values, value);
  return index < values.size() ? index + 1 : kAbsent;
}

std::vector<Code> AxisColumn::taken_in(std::span<const uint32_t> rows) const {
  std::vector<char> seen(values.size() + 1);
  for (const uint32_t row : rows) {
    seen[codes[row]] = 1;
  }
  std::vector<Code> found;
  for (Code code = 1; code < seen.size(); ++code) {
    if (seen[code] != 0) {
      found.push_back(code);
    }
  }
  return found;
}

RunIndex::RunIndex(std::span<const Run* const> runs) : runs_(runs.begin(), runs.end()), first_rows_{0} {
  std::vector<std::vector<Division>> divisions;
  for (const Run* run : runs_) {
    divisions.push_back(divisions_of(*run));
    first_rows_.push_back(first_rows_.back() + run->points.size());
  }
  study_ = merged_study(runs_, divisions);
  fill_columns(divisions);
}

void RunIndex::fill_columns(const std::vector<std::vector<Division>>& divisions) {
  std::vector<ColumnWriter> writers;
  std::vector<ColumnWriter*> by_name;
  ColumnWriter* strategies = nullptr;
  writers.reserve(study_.axes.size());
  for (const Axis& axis : study_.axes) {
    by_name.push_back(&writers.emplace_back(axis, point_count() + study_.literature.figures.size()));
    strategies = axis.name == kStrategyAxis ? by_name.back() : strategies;
  }
  std::ranges::sort(by_name, {}, &ColumnWriter::name);

  size_t row = 0;
  for (const Run* run : runs_) {
    for (const PointResult& result : run->points) {
      write_point(by_name, row, result.point);
      if (runs_.size() > 1) {
        writers.back().set(row, run->header.id);
      }
      if (strategies != nullptr && !strategies->has(row)) {
        const std::string source = imported_source(result);
        strategies->set(row, source.empty() ? name_of(place_of(row).run) : source);
      }
      ++row;
    }
  }
  for (size_t run = 0; run < runs_.size(); ++run) {
    for (const auto& [axis, labels, finding] : divisions[run]) {
      const auto writer = std::ranges::find(writers, axis.name, &ColumnWriter::name);
      for (size_t position = 0; writer != writers.end() && position < labels.size(); ++position) {
        if (!labels[position].empty()) {
          writer->set(row_of({run, position}), labels[position]);
        }
      }
    }
  }
  for (const Figure& figure : study_.literature.figures) {
    Point point = figure.point;
    for (const Axis& axis : study_.axes) {
      if (!figure.peer.empty() && names_peers(axis) &&
          (axis.name == kStrategyAxis || point.contains(axis.name))) {
        point[axis.name] = figure.peer;
      }
    }
    write_point(by_name, row++, point);
  }

  std::vector<uint32_t> points(point_count());
  std::iota(points.begin(), points.end(), 0);
  for (ColumnWriter& writer : writers) {
    AxisColumn& column = columns_.emplace_back(writer.finish());
    column.taken = column.taken_in(points);
  }
}

bool RunIndex::is_across_studies() const {
  return std::ranges::any_of(runs_, [this](const Run* run) { return run->study.id != study_.id; });
}

std::string RunIndex::name_of(size_t run) const {
  constexpr size_t kLongest = 28;
  const RunHeader& header = runs_[run]->header;
  const auto shares_title = [&](const Run* other) { return other->header.title == header.title; };
  const bool is_named = !header.title.empty() && header.title.size() <= kLongest &&
                        header.title.find('=') == std::string::npos && header.title != summarise({}, {}) &&
                        std::ranges::count_if(runs_, shares_title) == 1;
  return is_named ? header.title : fmt::format("run {}", header.id);
}

size_t RunIndex::axis_number(std::string_view name) const {
  return &study_.axis(name) - study_.axes.data();
}

PointPlace RunIndex::place_of(size_t row) const {
  const size_t run = std::ranges::upper_bound(first_rows_, row) - first_rows_.begin() - 1;
  return {run, row - first_rows_[run]};
}

const PointResult& RunIndex::result_at(size_t row) const {
  const PointPlace place = place_of(row);
  return runs_[place.run]->points[place.position];
}

const Figure& RunIndex::figure_at(size_t row) const {
  return study_.literature.figures[row - point_count()];
}

std::string imported_source(const PointResult& result) {
  const auto found = result.environment.find("source");
  return found == result.environment.end() ? "" : found->second;
}

}  // namespace mulbench
