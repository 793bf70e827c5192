// The runs on show: the chart with its controls, and the table of points. The two share one selection.
#pragma once

#include <memory>

#include <QWidget>

#include "app/ui/widgets/theme.h"
#include "engine/chart/chart_data.h"

class QSplitter;

namespace mulbench {
class RunIndex;
}

namespace mulbench::ui {

class ChartControls;
class ChartView;
class ExportMenu;
class PointsTable;

class RunView : public QWidget {
  Q_OBJECT

 public:
  // Takes `beside_table` into its layout.
  RunView(ExportMenu* export_menu, QWidget* beside_table, QWidget* parent = nullptr);

  // Shows the run alone, so call set_overlays() and set_chart() after it.
  void show_run(std::shared_ptr<const Run> run);
  void set_overlays(std::vector<std::shared_ptr<const Run>> runs);
  void set_chart(const ChartSpec& spec);
  // Takes the panel, and gives it room to the right of the chart while it is visible.
  void set_side_panel(QWidget* panel);
  // Null until a run is shown.
  [[nodiscard]] const Run* run() const { return runs_.empty() ? nullptr : runs_.front().get(); }
  // Call once more of the run's points have finished.
  void refresh();
  void set_theme(const Theme& theme);
  [[nodiscard]] const ChartSpec& chart_spec() const;
  // For a menu: the kinds of chart, the zoom and the rest.
  [[nodiscard]] QList<QAction*> chart_toggles() const;

 signals:
  void notice(const QString& message);
  void point_selected(std::shared_ptr<const mulbench::Run> run, size_t position);
  // By a double click or Enter, in the chart or the table.
  void point_activated(std::shared_ptr<const mulbench::Run> run, size_t position);

 private:
  void add_chart_actions();
  void connect_parts();
  void show_runs(std::vector<std::shared_ptr<const Run>> runs);
  void redraw();
  void redraw_with_saved_edits();
  void edit_figure();
  void hide_series(const std::vector<std::string>& names);
  void copy_command();

  std::vector<std::shared_ptr<const Run>> runs_;  // the main one first
  std::shared_ptr<const RunIndex> index_;
  const Theme* theme_ = &light_theme();
  ExportMenu* export_menu_;
  ChartControls* controls_;
  ChartView* chart_;
  PointsTable* table_;
  QSplitter* chart_and_panel_;
};

}  // namespace mulbench::ui
