// A chart on screen, which the mouse and the keyboard can zoom and pick points from. Hovering over a point
// or a bar tells its value, origin and source.
#pragma once

#include <QImage>
#include <QWidget>

#include "app/ui/chart/drawing.h"
#include "engine/chart/run_index.h"

class QLabel;
class QToolButton;

namespace mulbench::ui {

class LegendKeys;

class ChartView : public QWidget {
  Q_OBJECT

 public:
  static constexpr double kZoomStep = 1.4;

  explicit ChartView(QWidget* parent = nullptr);

  // `when_empty` takes the plot's place if there is nothing to draw. `runs` are those that the chart was
  // built from, and must last until the next call.
  void show_chart(ChartData drawn, const ChartSpec& spec, const Theme& theme, const QString& when_empty,
                  std::vector<const Run*> runs = {});
  [[nodiscard]] const ChartData& chart() const { return figure_.data; }
  [[nodiscard]] const Kind& kind() const { return *figure_.kind; }
  // Of the panel that the mouse or the selection was last in.
  [[nodiscard]] const Marks& marks() const { return figure_.panels[panel_]; }
  [[nodiscard]] const Frame& frame() const { return drawing_.frames[panel_]; }
  [[nodiscard]] QPoint centre_of(const Mark& mark) const;
  [[nodiscard]] int heightForWidth(int width) const override;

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
  void point_activated(mulbench::PointPlace place);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  bool event(QEvent* event) override;

 private:
  struct Drag {
    QPointF start;
    QPointF now;
    bool pans;
    Frame frame;  // at the start
  };

  void redraw();
  [[nodiscard]] QRectF box_of(const Mark& mark) const;
  [[nodiscard]] Frame whole_frame() const;
  void enter_panel_at(QPointF position);
  void toggle_series(size_t entry, bool alone);
  void zoom_about(QPointF centre, double factor);
  void show_pixels(const QRectF& pixels, const Frame& of);
  [[nodiscard]] std::optional<PointPlace> place_of(const Mark& mark) const;
  // The nearest first.
  [[nodiscard]] std::vector<Mark> marks_at(QPointF position) const;
  void describe(const std::vector<Mark>& marks, QPoint position);
  void pick(const Mark& mark);
  void activate();
  void step(QPoint direction);

  ChartFigure figure_;
  Drawing drawing_;
  size_t panel_ = 0;
  QImage canvas_;  // the chart as last drawn, under the selection
  std::vector<const Run*> runs_;
  std::optional<PointPlace> selected_;
  std::vector<Mark> selected_marks_;  // several in stacked bars; the keyboard moves on from the first
  std::optional<Drag> drag_;
  QLabel* message_;
  LegendKeys* legend_;
  QToolButton* reset_;
};

}  // namespace mulbench::ui
