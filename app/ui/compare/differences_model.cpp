#include "app/ui/compare/differences_model.h"

#include <algorithm>

#include "app/ui/widgets/row_table.h"
#include "app/ui/widgets/text.h"

namespace mulbench::ui {
namespace {

constexpr double kLeastReach = 1.1;

QVariant alignment_of(int column) {
  const bool number = column >= DifferencesModel::First && column <= DifferencesModel::Spread;
  const Qt::Alignment across = column == DifferencesModel::Picture ? Qt::AlignHCenter
                               : number                            ? Qt::AlignRight
                                                                   : Qt::AlignLeft;
  return static_cast<int>(across | Qt::AlignVCenter);
}

std::optional<Value> value_at(const Point& point, const std::string& axis) {
  return point.contains(axis) ? std::optional(point.at(axis)) : std::nullopt;
}

QString ratio_text(double ratio) {
  return QString::number(ratio, 'f', 3);
}

}  // namespace

void DifferencesModel::show(std::shared_ptr<const ComparedRuns> compared) {
  beginResetModel();
  compared_ = std::move(compared);
  varying_axes_.clear();
  reach_ = kLeastReach;
  if (compared_) {
    const std::vector<Difference>& all = compared_->comparison.differences;
    for (const std::string& axis : compared_->comparison.axes) {
      if (std::ranges::any_of(all, [&](const Difference& each) {
            return value_at(each.point, axis) != value_at(all.front().point, axis);
          })) {
        varying_axes_.push_back(axis);
      }
    }
    for (const Difference& each : all) {
      if (each.ratio > 0) {
        const Interval span = each.interval.value_or(Interval{*each.ratio, *each.ratio});
        reach_ = std::max({reach_, span.high, span.low > 0 ? 1 / span.low : 1});
      }
    }
  }
  endResetModel();
}

void DifferencesModel::set_theme(const Theme& theme) {
  theme_ = &theme;
  show(compared_);
}

const Difference& DifferencesModel::at(const QModelIndex& index) const {
  return compared_->comparison.differences.at(static_cast<size_t>(index.row()));
}

QColor DifferencesModel::colour_of(Change change) const {
  return change == Change::Better  ? theme_->series[2]
         : change == Change::Worse ? theme_->series[4]
                                   : theme_->peer;
}

int DifferencesModel::rowCount(const QModelIndex& parent) const {
  return parent.isValid() || !compared_ ? 0 : static_cast<int>(compared_->comparison.differences.size());
}

int DifferencesModel::columnCount(const QModelIndex& parent) const {
  return parent.isValid() || !compared_ ? 0 : ColumnCount;
}

QString DifferencesModel::text_at(const Difference& difference, int column) const {
  switch (column) {
    case Where: {
      QStringList values;
      for (const std::string& axis : varying_axes_) {
        if (const std::optional<Value> value = value_at(difference.point, axis)) {
          values << qt((std::holds_alternative<int64_t>(*value) ? axis + '=' : "") + abbreviated(*value));
        }
      }
      return values.empty() ? "the only point" : values.join(", ");
    }
    case What:
      return qt(difference.metric->label + " (" + difference.metric->unit + ')');
    case First:
    case Second: {
      const Measurement& measurement = column == First ? *difference.first : *difference.second;
      return qt(format_number(measurement.value)) + ' ' + qt(to_string(measurement.origin));
    }
    case Ratio:
      return difference.ratio ? ratio_text(*difference.ratio) : "–";
    case Spread:
      if (difference.interval) {
        return ratio_text(difference.interval->low) + " to " + ratio_text(difference.interval->high);
      }
      return difference.change <= Change::Same ? "exact" : "–";
    case Outcome:
      return qt(to_string(difference.change));
    default:
      return {};
  }
}

QVariant DifferencesModel::data(const QModelIndex& index, int role) const {
  if (!index.isValid()) {
    return {};
  }
  switch (role) {
    case Qt::DisplayRole:
      return text_at(at(index), index.column());
    case Qt::TextAlignmentRole:
      return alignment_of(index.column());
    case RowTable::kPillRole:
      return index.column() == Outcome ? colour_of(at(index).change) : QVariant();
    default:
      return {};
  }
}

QVariant DifferencesModel::headerData(int section, Qt::Orientation orientation, int role) const {
  if (orientation != Qt::Horizontal || !compared_) {
    return {};
  }
  const QStringList headings{"Point",
                             "Metric",
                             "Run " + QString::number(compared_->first->header.id),
                             "Run " + QString::number(compared_->second->header.id),
                             "Ratio",
                             "Interval",
                             "  Verdict",
                             QString("From 1/%1 to %1 times").arg(reach_, 0, 'g', 3)};
  return role == Qt::DisplayRole         ? headings.value(section)
         : role == Qt::TextAlignmentRole ? alignment_of(section)
                                         : QVariant();
}

}  // namespace mulbench::ui
