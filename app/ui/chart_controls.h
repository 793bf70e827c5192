// The row above the chart, in which the user says what it shows.
#pragma once

#include <QWidget>

#include "engine/chart/chart_data.h"

class QComboBox;
class QMenu;

namespace mulbench::ui {

class ChartControls : public QWidget {
  Q_OBJECT

 public:
  explicit ChartControls(QMenu* export_menu, QWidget* parent = nullptr);

  // Offers the run's metrics and axes, and keeps those of the user's choices that still suit it.
  void set_run(const Run& run);
  void show_spec(const ChartSpec& spec);
  [[nodiscard]] ChartSpec spec() const;
  // The toggles, for a menu.
  [[nodiscard]] QList<QAction*> toggles() const;

 signals:
  void changed();
  void notice(const QString& message);

 private:
  QAction* make_toggle(const QString& name, const QString& text, const QKeySequence& shortcut,
                       const QString& hint);
  void lay_out(QMenu* export_menu);
  void offer_baselines(const Run& run);
  void suit_kind_to_x_axis();
  void suit_metric_to_peers(bool shown);

  QComboBox* metric_;
  QComboBox* x_axis_;
  QComboBox* series_;
  QComboBox* baseline_;
  std::vector<Point> baselines_;  // one for each of its items
  QAction* lines_;
  QAction* bars_;
  QAction* log_;
  QAction* paper_;
  QAction* peers_;
  std::string study_;
  ChartSpec default_;
  std::vector<std::string> peer_metrics_;
  int metric_before_peers_ = -1;
};

}  // namespace mulbench::ui
