// The controls under a lesson, and the frame that they have reached.
#pragma once

#include <functional>

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

#include "app/ui/widgets/theme.h"
#include "engine/client/lesson_show.h"

class QComboBox;

namespace mulbench::ui {

class Scrubber;

class Transport : public QWidget {
 public:
  // The shortcuts go to `keys`, so that they work while this bar is hidden. `on_edge` is called, with 1 or
  // -1, when there is no further key step in that direction.
  Transport(QWidget& keys, std::function<void()> on_frame, std::function<void(int)> on_edge);

  // Null disables the controls.
  void set_show(std::shared_ptr<const lesson::Show> show, int frame);
  void set_theme(const Theme& theme);
  [[nodiscard]] int frame() const;

  void go_to_key(int direction);
  void set_playing(bool playing);
  [[nodiscard]] bool playing() const { return ticks_.isActive(); }
  void change_speed(int direction);

 private:
  void go_to(int frame);
  void advance();
  void draw_icons();

  std::function<void(int)> on_edge_;
  std::shared_ptr<const lesson::Show> show_;
  const Theme* theme_ = &light_theme();
  Scrubber* scrubber_;
  QComboBox* speeds_;
  QList<QAction*> moves_;
  QTimer ticks_;
  QElapsedTimer clock_;
  double steps_due_ = 0;
};

}  // namespace mulbench::ui
