// A chart on screen, which the mouse and the keyboard can zoom and pick points from. Hovering over a point
// or a bar tells its value, origin and source.
#pragma once

#include "app/ui/chart/sheet.h"
#include "engine/chart/run_index.h"

class QLabel;
class QToolButton;

namespace mulbench::ui {

// It belongs in a scroll area, which it outgrows if the figure needs that.
class ChartView : public Sheet {
  Q_OBJECT

 public:
  static constexpr double kZoomStep = 1.4;

  explicit ChartView(QWidget* parent = nullptr);

  // `when_empty` takes the plot's place if there is nothing to draw. `runs` are those that the chart was
  // built from, and must last until the next call.
  void show_chart(ChartData drawn, const ChartSpec& spec, const Theme& theme, const QString& when_empty,
                  std::vector<const Run*> runs = {});
  [[nodiscard]] const ChartData& chart() const { return figure.data; }
  // That the mouse or the selection was last in.
  [[nodiscard]] const Panel& panel() const { return *panels[panel_]; }
  [[nodiscard]] QRectF box_of(const Mark& mark) const {
    return panels[figure.point_of(mark).panel]->box_of(mark);
  }
  [[nodiscard]] QSize sizeHint() const override { return {}; }

  // Rings the point, without a signal.
  void select(std::optional<PointPlace> place);
  [[nodiscard]] const std::vector<Mark>& selected_marks() const { return selected_marks_; }
  // Around the selected point if it is in view, and else the middle. Above 1 zooms in.
  void zoom_by(double factor);
  void set_zoom(const Zoom& zoom);

 signals:
  void zoomed(const mulbench::ui::Zoom& zoom);
  void hidden_changed(const std::vector<std::string>& names);
  void point_selected(mulbench::PointPlace place);
  void point_deselected();  // for a figure that is not in the runs
  void point_activated(mulbench::PointPlace place);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void moveEvent(QMoveEvent* /*event*/) override { update(); }  // the ring of the focus does not scroll
  void focusInEvent(QFocusEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  bool focusNextPrevChild(bool next) override;
  bool event(QEvent* event) override;

 private:
  void redraw(int least_height = 0);
  void scroll_to(QPoint position);
  void go_to_key(std::optional<size_t> key);
  void enter_panel_at(QPoint position);
  [[nodiscard]] std::optional<size_t> key_at(QPoint position) const;
  void toggle_series(size_t entry, bool alone);
  void zoom_about(QPointF centre, double factor);
  [[nodiscard]] Zoom zoom_to(const QRectF& pixels) const;
  void end_drag(const QRect& dragged);
  [[nodiscard]] std::optional<PointPlace> place_of(const Mark& mark) const;
  // The nearest first.
  [[nodiscard]] std::vector<Mark> marks_at(QPointF position) const;
  void describe(const std::vector<Mark>& marks, QPoint position);
  void pick(const std::vector<Mark>& marks);
  void step(QPoint direction);

  size_t panel_ = 0;
  std::vector<const Run*> runs_;
  std::optional<PointPlace> selected_;
  std::vector<Mark> selected_marks_;  // several in stacked bars; the keyboard moves on from the first
  std::optional<QPointF> grip_;       // of a pan
  std::optional<size_t> key_;         // of the legend, while the keyboard is there
  QLabel* message_;
  QToolButton* reset_;
};

}  // namespace mulbench::ui
