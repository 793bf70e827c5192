// The stored runs, newest first, for a list that CardDelegate draws.
#pragma once

#include <QAbstractListModel>

#include "engine/store/store.h"

namespace mulbench::ui {

class RunsModel : public QAbstractListModel {
 public:
  using QAbstractListModel::QAbstractListModel;

  void set_runs(std::vector<RunSummary> runs);
  void set_tally(int64_t run_id, const Tally& tally);
  [[nodiscard]] QModelIndex index_of(int64_t run_id) const;
  [[nodiscard]] int64_t id_at(const QModelIndex& index) const;

  [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
  [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;

 private:
  std::vector<RunSummary> runs_;
};

}  // namespace mulbench::ui
