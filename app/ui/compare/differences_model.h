// A comparison of two runs, one row for each point and metric.
#pragma once

#include <memory>

#include <QAbstractTableModel>

#include "app/ui/widgets/theme.h"
#include "engine/analysis/compare.h"

namespace mulbench::ui {

// Holds the runs, since the comparison points into them.
struct ComparedRuns {
  std::shared_ptr<const Run> first;
  std::shared_ptr<const Run> second;
  RunComparison comparison;
};

class DifferencesModel : public QAbstractTableModel {
 public:
  enum Column : uint8_t { Where, What, First, Second, Ratio, Spread, Outcome, Picture, ColumnCount };

  using QAbstractTableModel::QAbstractTableModel;

  // Null to clear it.
  void show(std::shared_ptr<const ComparedRuns> compared);
  void set_theme(const Theme& theme);
  [[nodiscard]] const ComparedRuns* compared() const { return compared_.get(); }
  [[nodiscard]] const Difference& at(const QModelIndex& index) const;
  [[nodiscard]] QColor colour_of(Change change) const;
  // The largest factor, up or down, that any row reaches.
  [[nodiscard]] double reach() const { return reach_; }

  [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
  [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
  [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
  [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

 private:
  [[nodiscard]] QString text_at(const Difference& difference, int column) const;

  std::shared_ptr<const ComparedRuns> compared_;
  const Theme* theme_ = &light_theme();
  std::vector<std::string> varying_axes_;
  double reach_ = 1;
};

}  // namespace mulbench::ui
