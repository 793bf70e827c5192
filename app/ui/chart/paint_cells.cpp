#include <algorithm>

#include <QImage>
#include <QPainter>

#include "app/ui/chart/lettering.h"
#include "app/ui/chart/paint.h"

namespace mulbench::ui {
namespace {

constexpr double kMostShapes = 5000;  // more cells in view are drawn as one image
constexpr int kCellFontPixels = 11;

// From pale to dark as the share grows. Its lightness falls steadily, so it reads the same without colour.
QRgb shade(double share, const Look& look) {
  constexpr std::array<QRgb, 5> kColours = {0xfaf3b0, 0x8fd48b, 0x2fa0a0, 0x36609e, 0x3b2a72};
  constexpr std::array<QRgb, 5> kGreys = {0xeeeeee, 0xc0c0c0, 0x929292, 0x626262, 0x303030};
  const auto& stops = look.is_grey() ? kGreys : kColours;
  const double along = std::clamp(share, 0.0, 1.0) * (stops.size() - 1);
  const size_t stop = std::min(static_cast<size_t>(along), stops.size() - 2);
  const auto mixed = [&](int (*channel)(QRgb)) {
    return qRound(channel(stops[stop]) + (channel(stops[stop + 1]) - channel(stops[stop])) * (along - stop));
  };
  return qRgb(mixed(qRed), mixed(qGreen), mixed(qBlue));
}

Scale shade_scale(const Scene& scene) {
  Interval extent{HUGE_VAL, -HUGE_VAL};
  for (const auto& series : scene.marks.by_series) {
    for (const Mark& mark : series) {
      const double value = scene.point_of(mark).y;
      extent = {std::min(extent.low, value), std::max(extent.high, value)};
    }
  }
  return number_scale(extent, scene.spec.log_scale, Floor::Data, extent, scene.frame.area.height() / 40);
}

void paint_key(QPainter& painter, const Scene& scene, const Scale& shades) {
  constexpr int kSteps = 48;
  const QRectF& area = scene.frame.area;
  const QRectF key(area.right() + 10, area.top(), 10, area.height());
  // Each step lies over the rest, so that no seams show between them.
  for (int step = 0; step < kSteps; ++step) {
    painter.fillRect(key.adjusted(0, 0, 0, -key.height() * step / kSteps),
                     QColor(shade((step + 0.5) / kSteps, scene.look)));
  }
  painter.setFont(chart_font(kCellFontPixels));
  painter.setPen(scene.look.theme->muted);
  double widest = 0;
  for (const Tick& tick : shades.ticks) {
    const QString text = number_label(tick.at, 9, scene.data.unit);
    painter.drawText(QPointF(key.right() + 4, key.bottom() - shades.share_of(tick.at) * key.height() + 4),
                     text);
    widest = std::max(widest, QFontMetricsF(painter.font()).horizontalAdvance(text));
  }
  const QString label = axis_label(scene.data.y_label, shades);
  const QStringList lines = wrap(label, chart_font(kAxisFontPixels), qRound(area.height()) + 20);
  painter.save();
  painter.setFont(chart_font(kAxisFontPixels));
  painter.setPen(scene.look.theme->text);
  painter.translate(
      std::min(key.right() + widest + 20, area.right() + kRoomForKey + 10.0 - 14.0 * lines.size()),
      key.center().y());
  painter.rotate(-90);
  for (const QString& line : lines) {
    painter.drawText(QPointF(-QFontMetricsF(painter.font()).horizontalAdvance(line) / 2, 0), line);
    painter.translate(0, 14);
  }
  painter.restore();
}

// Of several cells on the same pixels, the first stands for them.
void paint_as_image(QPainter& painter, const Scene& scene, const Scale& shades) {
  const QRectF& area = scene.frame.area;
  QImage image(area.size().toSize(), QImage::Format_RGB32);
  image.fill(scene.look.theme->surface);
  QRect last;
  for (const auto& series : scene.marks.by_series) {
    for (const Mark& mark : series) {
      const QRectF box = (scene.frame.box_of(mark, scene.marks) & area).translated(-area.topLeft());
      const QRect pixels = box.isEmpty() ? QRect() : box.toAlignedRect() & image.rect();
      if (std::exchange(last, pixels) == pixels) {
        continue;
      }
      const QRgb colour = shade(shades.share_of(scene.point_of(mark).y), scene.look);
      for (int y = pixels.top(); y <= pixels.bottom(); ++y) {
        std::fill_n(reinterpret_cast<QRgb*>(image.scanLine(y)) + pixels.left(), pixels.width(), colour);
      }
    }
  }
  painter.drawImage(area, image);
}

// Either every cell has room for its number, or none shows it.
bool numbers_fit(const Scale& shades, const std::string& unit, QSizeF cell) {
  const QFontMetricsF font(chart_font(kCellFontPixels));
  return cell.height() >= 13 && std::ranges::all_of(std::array{shades.low, shades.high}, [&](double value) {
           return font.horizontalAdvance(number_label(value, 3, unit)) + 4 <= cell.width();
         });
}

}  // namespace

void paint_cells(QPainter& painter, const Scene& scene) {
  const Frame& frame = scene.frame;
  const Scale shades = shade_scale(scene);
  paint_key(painter, scene, shades);
  if ((frame.x.high - frame.x.low) * (frame.y.high - frame.y.low) > kMostShapes) {
    paint_as_image(painter, scene, shades);
    return;
  }
  const QSizeF size = frame.box_of({}, scene.marks).size();
  const bool numbered = numbers_fit(shades, scene.data.unit, size);
  const double gap = std::min(size.width(), size.height()) >= 8 ? 0.5 : 0;
  painter.setRenderHint(QPainter::Antialiasing, false);
  painter.setFont(chart_font(kCellFontPixels));
  const QFontMetricsF font(painter.font());
  for (const auto& series : scene.marks.by_series) {
    for (const Mark& mark : series) {
      const QRectF cell = frame.box_of(mark, scene.marks).adjusted(gap, gap, -gap, -gap) & frame.area;
      if (cell.isEmpty()) {
        continue;
      }
      const double value = scene.point_of(mark).y;
      painter.fillRect(cell, QColor(shade(shades.share_of(value), scene.look)));
      const QString text = numbered ? number_label(value, 3, scene.data.unit) : QString();
      if (numbered && font.horizontalAdvance(text) <= cell.width() && cell.height() >= kCellFontPixels) {
        painter.setPen(shades.share_of(value) < 0.6 ? Qt::black : Qt::white);
        painter.drawText(cell.center() + QPointF(-font.horizontalAdvance(text) / 2, 4), text);
      }
    }
  }
}

}  // namespace mulbench::ui
