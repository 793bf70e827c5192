#pragma once

#include <QWidget>

#include "engine/result.h"

namespace mulbench::ui {

// A measurement's samples in the order taken, the warm-up hollow, over its value and interval.
class SampleStrip : public QWidget {
 public:
  SampleStrip();

  void show_samples(const Measurement& measurement);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  Measurement measurement_;
};

}  // namespace mulbench::ui
