#include "app/ui/inspector/sample_strip.h"

#include <algorithm>

#include <QPainter>

namespace mulbench::ui {

SampleStrip::SampleStrip() {
  setFixedHeight(3 * fontMetrics().height());
  setAccessibleName("Samples in the order taken");
}

void SampleStrip::show_samples(const Measurement& measurement) {
  measurement_ = measurement;
  // Equal samples make a picture that says nothing.
  const auto differs = [&](double sample) { return sample != measurement.value; };
  setVisible(std::ranges::any_of(measurement.samples, differs) ||
             std::ranges::any_of(measurement.discarded, differs));
  update();
}

void SampleStrip::paintEvent(QPaintEvent* /*event*/) {
  std::vector<double> all = measurement_.discarded;
  all.insert(all.end(), measurement_.samples.begin(), measurement_.samples.end());
  if (all.empty()) {
    return;
  }
  const double low = std::min(std::ranges::min(all), measurement_.value);
  const double high = std::max(std::ranges::max(all), measurement_.value);
  const QRectF room = QRectF(rect()).adjusted(6, 6, -6, -6);
  const auto height_of = [&](double value) {
    return room.bottom() - room.height() * (high > low ? (value - low) / (high - low) : 0.5);
  };
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(Qt::NoPen);
  painter.setBrush(palette().alternateBase());
  painter.drawRoundedRect(rect(), 5, 5);
  if (const auto& band = measurement_.confidence) {
    painter.fillRect(QRectF(QPointF(0, height_of(band->high)), QPointF(width(), height_of(band->low))),
                     palette().highlight());
  }
  painter.setPen(QPen(palette().placeholderText(), 1));
  painter.drawLine(QLineF(0, height_of(measurement_.value), width(), height_of(measurement_.value)));
  painter.setPen(QPen(palette().link(), 1));
  for (size_t i = 0; i < all.size(); ++i) {
    painter.setBrush(i < measurement_.discarded.size() ? QBrush() : palette().link());
    const double along = (static_cast<double>(i) + 0.5) / static_cast<double>(all.size());
    painter.drawEllipse(QPointF(room.left() + along * room.width(), height_of(all[i])), 2, 2);
  }
}

}  // namespace mulbench::ui
