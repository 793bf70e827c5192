// The rows above the chart, in which the user says what it shows.
#pragma once

#include <memory>

#include <QWidget>

#include "engine/chart/run_index.h"

class QComboBox;
class QMenu;
class QToolButton;

namespace mulbench::ui {

class ChartControls : public QWidget {
  Q_OBJECT

 public:
  explicit ChartControls(QMenu* export_menu, QWidget* parent = nullptr);

  // Offers the runs' metrics and axes, and keeps those of the user's choices that still suit them.
  void set_runs(std::shared_ptr<const RunIndex> runs);
  [[nodiscard]] const ChartSpec& spec() const { return spec_; }
  // Without a signal.
  void set_spec(const ChartSpec& spec);
  // The toggles, for a menu.
  [[nodiscard]] QList<QAction*> toggles() const;

 signals:
  void changed();
  void notice(const QString& message);

 private:
  QAction* make_toggle(const QString& name, const QString& text, const QKeySequence& shortcut,
                       const QString& hint);
  void lay_out(QMenu* export_menu);
  void connect_parts();
  void offer_choices();
  void offer_baselines();
  void offer_second_metrics();
  void show_spec();
  // Every change by the user ends here. The zoom goes, since it may mean nothing on the new chart.
  void apply();
  void choose_preset(int index);
  void choose_x_axis();
  void choose_peers(bool shown);

  std::shared_ptr<const RunIndex> runs_;
  ChartSpec spec_;
  std::vector<ChartSpec> presets_;  // one for each item of `preset_`: the default chart, then the study's
  std::vector<Point> baselines_;    // one for each item of `baseline_`
  std::string metric_before_peers_;
  QComboBox* preset_;
  QComboBox* metric_;
  QToolButton* parts_;
  QComboBox* x_metric_;
  QComboBox* beside_;
  QComboBox* x_axis_;
  QComboBox* series_;
  QComboBox* baseline_;
  QToolButton* only_;
  std::map<ChartKind, QAction*> kinds_;
  QAction* log_;
  QAction* paper_;
  QAction* peers_;
};

}  // namespace mulbench::ui
