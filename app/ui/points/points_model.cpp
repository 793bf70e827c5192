#include "app/ui/points/points_model.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "app/ui/widgets/table_painting.h"
#include "app/ui/widgets/text.h"
#include "engine/run/provenance.h"
#include "engine/support/table.h"

namespace mulbench::ui {
namespace {

QVariant axis_cell(const std::string& axis, const PointResult& point, int role) {
  const auto found = point.point.find(axis);
  if (found == point.point.end()) {
    return {};
  }
  const std::string text = abbreviated(found->second);
  if (role == Qt::ToolTipRole && text != to_string(found->second)) {
    return tooltip(qt(to_string(found->second)));
  }
  return role == Qt::DisplayRole ? qt(text) : QVariant();
}

// Gives each text its place in the alphabet.
template <typename TextAt>
std::vector<double> text_keys(size_t count, TextAt text_at) {
  std::map<std::string, std::vector<size_t>> rows;
  for (size_t row = 0; row < count; ++row) {
    rows[text_at(row)].push_back(row);
  }
  rows.erase("");
  std::vector<double> keys(count, NAN);
  double rank = 0;
  for (const auto& [text, with_text] : rows) {
    ++rank;
    for (const size_t row : with_text) {
      keys[row] = rank;
    }
  }
  return keys;
}

QString explanation(const PointResult& point) {
  std::string text = point.detail;
  for (const auto& [name, value] : point.evidence) {
    text.append("\n").append(name).append(": ").append(value);
  }
  return tooltip(qt(text));
}

QString explanation(const Measurement& measurement, const std::string& unit) {
  QString text =
      qt(format_number(measurement.value) + ' ' + unit).trimmed() + ", " + qt(to_string(measurement.origin));
  if (const auto& interval = measurement.confidence) {
    text += qt("\n95%: " + format_number(interval->low) + " to " + format_number(interval->high));
  }
  return tooltip(text);
}

QVariant alignment(bool numeric) {
  return static_cast<int>((numeric ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter);
}

}  // namespace

std::shared_ptr<const RunIndex> shared_index(std::vector<std::shared_ptr<const Run>> runs) {
  std::vector<const Run*> plain;
  std::ranges::transform(runs, std::back_inserter(plain), [](const auto& run) { return run.get(); });
  const auto both = std::make_shared<std::pair<decltype(runs), RunIndex>>(std::move(runs), RunIndex(plain));
  return {both, &both->second};
}

void PointsModel::set_runs(std::shared_ptr<const RunIndex> runs) {
  beginResetModel();
  runs_ = std::move(runs);
  order_.resize(runs_ ? runs_->point_count() : 0);
  std::iota(order_.begin(), order_.end(), 0);
  sort_column_ = -1;
  columns_.clear();
  if (runs_) {
    choose_columns();
    survey_columns();
  }
  endResetModel();
}

void PointsModel::set_theme(const Theme& theme) {
  theme_ = &theme;
  refresh();
}

// What tells the points apart and the main figures come first, so that they show without scrolling.
void PointsModel::choose_columns() {
  const auto add_axes = [&](bool varying) {
    for (const Axis& axis : runs_->study().axes) {
      const size_t values = runs_->columns()[runs_->axis_number(axis.name)].taken.size();
      if (values > 0 && (values > 1) == varying) {
        columns_.insert(axis.name == kRunAxis ? columns_.begin() : columns_.end(),
                        {Kind::Axis, axis.name, axis.label, axis.summary, "", axis.range.has_value()});
      }
    }
  };
  const auto add_metrics = [&](bool headline) {
    for (const Metric& metric : runs_->study().metrics) {
      if (metric.headline == headline) {
        columns_.push_back({Kind::Metric, metric.name, metric.label, metric.summary, metric.unit, true});
      }
    }
  };
  add_axes(true);
  columns_.push_back({Kind::Status, "", "Status", "How the point ended"});
  add_metrics(true);
  add_metrics(false);
  columns_.push_back({Kind::Reason, "", "Reason", "Why the point has no figures, or what its timing lacks"});
  columns_.push_back({Kind::Source, "", "Source", "Where imported numbers come from"});
  add_axes(false);
}

// In one pass, since a large run does not fit the processor's cache.
void PointsModel::survey_columns() {
  const auto column_of = [this](Kind kind, const std::string& name = {}) {
    const auto found = std::ranges::find_if(
        columns_, [&](const Column& each) { return each.kind == kind && each.name == name; });
    return found == columns_.end() ? nullptr : &*found;
  };
  for (Column& column : columns_) {
    column.blank = column.kind != Kind::Axis && column.kind != Kind::Status;
  }
  Column& reasons = *column_of(Kind::Reason);
  Column& sources = *column_of(Kind::Source);
  std::vector<Column*> recent;  // the column of each measurement of the last point
  for (const Run* run : runs_->runs()) {
    for (const PointResult& point : run->points) {
      reasons.blank = reasons.blank && point.detail.empty();
      recent.resize(std::max(recent.size(), point.measurements.size()));
      for (size_t number = 0; number < point.measurements.size(); ++number) {
        const Measurement& measurement = point.measurements[number];
        Column*& column = recent[number];
        if (column == nullptr || column->name != measurement.metric) {
          column = column_of(Kind::Metric, measurement.metric);
        }
        if (column != nullptr) {
          const bool agrees = std::exchange(column->blank, false) || column->origin == measurement.origin;
          column->origin = agrees ? std::optional(measurement.origin) : std::nullopt;
        }
        if (sources.blank && measurement.origin == Origin::Imported) {
          sources.blank = imported_source(point).empty();
        }
      }
    }
  }
}

void PointsModel::refresh() {
  if (rowCount() == 0) {
    return;
  }
  survey_columns();
  if (sort_column_ >= 0) {
    sort(sort_column_, sort_order_);
  }
  emit headerDataChanged(Qt::Horizontal, 0, columnCount() - 1);
  emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
}

std::vector<double> PointsModel::sort_keys(const Column& column) const {
  const size_t count = order_.size();
  if (column.kind == Kind::Axis && !column.numeric && column.name != kRunAxis) {
    const AxisColumn& axis = runs_->columns()[runs_->axis_number(column.name)];
    return text_keys(count, [&](size_t row) {
      return axis.codes[row] == kAbsent ? "" : to_string(axis.value(axis.codes[row]));
    });
  }
  if (column.kind != Kind::Axis && column.kind != Kind::Metric) {
    return text_keys(count, [&](size_t row) { return text_of(column.kind, runs_->result_at(row)); });
  }
  std::vector<double> keys(count, NAN);
  const size_t axis = column.kind == Kind::Axis ? runs_->axis_number(column.name) : 0;
  for (size_t row = 0; row < count; ++row) {
    if (column.kind == Kind::Axis) {
      const Code code = runs_->columns()[axis].codes[row];
      keys[row] = code == kAbsent ? keys[row] : code;
    } else if (const Measurement* measurement = runs_->result_at(row).find(column.name)) {
      keys[row] = measurement->value;
    }
  }
  return keys;
}

void PointsModel::sort(int column, Qt::SortOrder order) {
  sort_column_ = column < columnCount() ? column : -1;
  sort_order_ = order;
  std::vector<uint32_t> sorted(order_.size());
  std::iota(sorted.begin(), sorted.end(), 0);
  if (sort_column_ >= 0) {
    const std::vector<double> keys = sort_keys(columns_[static_cast<size_t>(column)]);
    const double sign = order == Qt::AscendingOrder ? 1 : -1;
    std::ranges::stable_sort(
        sorted, {}, [&](uint32_t row) { return std::isnan(keys[row]) ? HUGE_VAL : sign * keys[row]; });
  }
  if (sorted == order_) {
    return;
  }
  emit layoutAboutToBeChanged({}, VerticalSortHint);
  std::vector<int> new_rows(sorted.size());
  for (size_t row = 0; row < sorted.size(); ++row) {
    new_rows[sorted[row]] = static_cast<int>(row);
  }
  const QModelIndexList before = persistentIndexList();
  QModelIndexList after;
  for (const QModelIndex& old : before) {
    after << index(new_rows[order_[static_cast<size_t>(old.row())]], old.column());
  }
  order_ = std::move(sorted);
  changePersistentIndexList(before, after);
  emit layoutChanged({}, VerticalSortHint);
}

PointPlace PointsModel::place_at(int row) const {
  return runs_->place_of(order_.at(static_cast<size_t>(row)));
}

int PointsModel::row_at(PointPlace place) const {
  return static_cast<int>(std::ranges::find(order_, runs_->row_of(place)) - order_.begin());
}

bool PointsModel::is_blank(int column) const {
  return columns_.at(static_cast<size_t>(column)).blank;
}

int PointsModel::rowCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(order_.size());
}

int PointsModel::columnCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(columns_.size());
}

QVariant PointsModel::data(const QModelIndex& index, int role) const {
  if (!index.isValid()) {
    return {};
  }
  const Column& column = columns_[static_cast<size_t>(index.column())];
  const size_t row = order_[static_cast<size_t>(index.row())];
  const PointResult& point = runs_->result_at(row);
  const bool bad = point.status == Status::Wrong || point.status == Status::Failed;
  switch (role) {
    case Qt::TextAlignmentRole:
      return alignment(column.numeric);
    case Qt::BackgroundRole:
      return bad ? theme_->danger_surface : QVariant();
    case Qt::ForegroundRole:
      if (point.status == Status::Ok) {
        return {};
      }
      return bad ? theme_->danger : theme_->muted;
    case Qt::ToolTipRole:
      return point.status == Status::Ok ? cell(column, row, role) : explanation(point);
    default:
      return cell(column, row, role);
  }
}

std::string PointsModel::text_of(Kind kind, const PointResult& point) {
  if (kind == Kind::Status) {
    return std::string(point.detail.starts_with(kDisturbed) ? kDisturbed : to_string(point.status)) +
           (point.leaks() ? ", leaks" : "");
  }
  return kind == Kind::Reason ? point.detail : imported_source(point);
}

QVariant PointsModel::cell(const Column& column, size_t row, int role) const {
  const PointResult& point = runs_->result_at(row);
  if (column.kind == Kind::Axis && column.name == kRunAxis) {
    return role == Qt::DisplayRole ? qt(runs_->name_of(runs_->place_of(row).run)) : QVariant();
  }
  if (column.kind == Kind::Axis && (column.name == kMachineAxis || column.name == kBuildAxis)) {
    const AxisColumn& labels = runs_->columns()[runs_->axis_number(column.name)];
    const Code code = labels.codes[row];
    return role == Qt::DisplayRole && code != kAbsent ? qt(to_string(labels.value(code))) : QVariant();
  }
  if (column.kind == Kind::Axis) {
    return axis_cell(column.name, point, role);
  }
  if (column.kind != Kind::Metric) {
    return role == Qt::DisplayRole ? qt(text_of(column.kind, point)).simplified() : QVariant();
  }
  const Measurement* measurement = point.find(column.name);
  if (measurement == nullptr) {
    return role == kReasonRole && point.status != Status::Ok ? qt(point.detail).simplified() : QVariant();
  }
  switch (role) {
    case Qt::DisplayRole:
      return qt(format_number(measurement->value));
    case kOriginRole:
      return column.origin == measurement->origin ? QVariant() : qt(to_string(measurement->origin));
    case Qt::ToolTipRole:
      return explanation(*measurement, column.unit);
    default:
      return {};
  }
}

QVariant PointsModel::headerData(int section, Qt::Orientation orientation, int role) const {
  if (orientation != Qt::Horizontal || section < 0 || section >= columnCount()) {
    return {};
  }
  const Column& column = columns_[static_cast<size_t>(section)];
  if (role == Qt::TextAlignmentRole) {
    return alignment(column.numeric);
  }
  if (role == Qt::ToolTipRole) {
    return tooltip(qt(column.summary));
  }
  if (role != Qt::DisplayRole) {
    return {};
  }
  QStringList qualifiers;
  if (!column.unit.empty()) {
    qualifiers << qt(column.unit);
  }
  if (column.origin) {
    qualifiers << qt(to_string(*column.origin));
  }
  return (qt(column.label) + '\n' + qualifiers.join(", ")).trimmed();
}

}  // namespace mulbench::ui
