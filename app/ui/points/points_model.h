// The points of the runs on show, one to a row.
#pragma once

#include <memory>

#include <QAbstractTableModel>

#include "app/ui/widgets/theme.h"
#include "engine/chart/run_index.h"

namespace mulbench::ui {

// An index that keeps its runs alive.
std::shared_ptr<const RunIndex> shared_index(std::vector<std::shared_ptr<const Run>> runs);

class PointsModel : public QAbstractTableModel {
 public:
  using QAbstractTableModel::QAbstractTableModel;

  void set_runs(std::shared_ptr<const RunIndex> runs);
  void set_theme(const Theme& theme);
  // Call once more of the run's points have finished.
  void refresh();
  // A metric that no point has, or the reasons while all is well.
  [[nodiscard]] bool is_blank(int column) const;
  [[nodiscard]] PointPlace place_at(int row) const;
  [[nodiscard]] int row_at(PointPlace place) const;

  // Numbers sort as numbers, and empty cells come last either way. Column -1 is the order of the runs.
  void sort(int column, Qt::SortOrder order) override;
  [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
  [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
  [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
  [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

 private:
  enum class Kind : uint8_t { Axis, Status, Reason, Source, Metric };
  struct Column {
    Kind kind;
    std::string name;
    std::string label;
    std::string summary;
    std::string unit = {};
    bool numeric = false;
    bool blank = false;
    std::optional<Origin> origin = std::nullopt;
  };

  void choose_columns();
  void survey_columns();
  static std::string text_of(Kind kind, const PointResult& point);
  [[nodiscard]] QVariant cell(const Column& column, size_t row, int role) const;
  // For each row of the index. Not a number for an empty cell.
  [[nodiscard]] std::vector<double> sort_keys(const Column& column) const;

  std::shared_ptr<const RunIndex> runs_;
  std::vector<uint32_t> order_;  // the index's row for each of ours
  int sort_column_ = -1;
  Qt::SortOrder sort_order_ = Qt::AscendingOrder;
  std::vector<Column> columns_;
  const Theme* theme_ = &light_theme();
};

}  // namespace mulbench::ui
