// Lies over a chart's painted legend, and lets the mouse and the keyboard switch its entries.
#pragma once

#include <functional>

#include <QWidget>

namespace mulbench::ui {

class LegendKeys : public QWidget {
 public:
  // `alone` asks for that entry and no other.
  using Toggle = std::function<void(size_t entry, bool alone)>;
  LegendKeys(Toggle toggle, QWidget* chart);

  // In the chart's coordinates.
  void set_cells(const std::vector<QRect>& cells);
  [[nodiscard]] const std::vector<QRect>& cells() const { return cells_; }

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  Toggle toggle_;
  std::vector<QRect> cells_;  // in its own coordinates
  size_t current_ = 0;
};

}  // namespace mulbench::ui
