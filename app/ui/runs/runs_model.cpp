#include "app/ui/runs/runs_model.h"

#include <algorithm>

#include <QDateTime>

#include "app/ui/widgets/card_delegate.h"
#include "app/ui/widgets/text.h"

namespace mulbench::ui {

void RunsModel::set_runs(std::vector<RunSummary> runs) {
  beginResetModel();
  runs_ = std::move(runs);
  endResetModel();
}

void RunsModel::set_tally(int64_t run_id, const Tally& tally) {
  if (const QModelIndex row = index_of(run_id); row.isValid()) {
    runs_[static_cast<size_t>(row.row())].tally = tally;
    emit dataChanged(row, row);
  }
}

QModelIndex RunsModel::index_of(int64_t run_id) const {
  const auto found = std::ranges::find(runs_, run_id, [](const RunSummary& run) { return run.header.id; });
  return index(static_cast<int>(found - runs_.begin()));
}

int64_t RunsModel::id_at(const QModelIndex& index) const {
  return runs_.at(static_cast<size_t>(index.row())).header.id;
}

int RunsModel::rowCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(runs_.size());
}

QVariant RunsModel::data(const QModelIndex& index, int role) const {
  if (!index.isValid()) {
    return {};
  }
  const RunSummary& run = runs_[static_cast<size_t>(index.row())];
  const QString title = '#' + QString::number(run.header.id) + "  " + qt(run.header.title).simplified();
  const QDateTime created = QDateTime::fromString(qt(run.header.created), Qt::ISODate).toLocalTime();
  const QString tally = qt(run.tally.to_string());
  switch (role) {
    case Qt::DisplayRole:
      return title;
    case CardDelegate::kDetailsRole:
      return QStringList{qt(run.study) + " · " + created.toString("d MMM, HH:mm"), tally};
    case CardDelegate::kAlarmRole:
      return run.tally.wrong + run.tally.failed > 0;
    case Qt::ToolTipRole:
      return tooltip(title + '\n' + qt(run.study) + ", seed " + QString::number(run.seed) + '\n' +
                     created.toString("d MMMM yyyy, HH:mm:ss") + '\n' + tally +
                     (run.header.notes.empty() ? "" : "\n\n" + qt(run.header.notes)));
    default:
      return {};
  }
}

}  // namespace mulbench::ui
