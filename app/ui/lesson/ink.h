// The boxes and the lettering that lessons are drawn with, on any device.
#pragma once

#include <QPainter>

#include "app/ui/widgets/theme.h"
#include "engine/lesson/trace.h"

namespace mulbench::ui {

// Smaller text cannot be read from the back of a room, and is left out.
inline constexpr int kSmallestType = 9;

enum class Face : uint8_t { Plain, Bold, Mono };

struct Type {
  int pixels = 14;
  Face face = Face::Plain;
};

class Ink {
 public:
  Ink(QPainter& on, const Theme& colours);

  [[nodiscard]] qreal width(const QString& text, Type type) const;
  // The largest monospaced type, up to `largest`, in which so many characters fit the size.
  [[nodiscard]] int mono_pixels(QSizeF size, qsizetype characters, int largest) const;
  [[nodiscard]] qreal wrapped_height(const QString& text, Type type, qreal width) const;

  // One line. What does not fit is lost from the end, or from the middle of monospaced text.
  void line(const QRectF& area, const QString& text, Type type, const QColor& colour,
            Qt::Alignment align = Qt::AlignLeft) const;
  // Wraps, in smaller type if need be. Draws nothing, and returns false, if even the smallest does not fit.
  bool paragraph(const QRectF& area, const QString& text, Type type, const QColor& colour,
                 Qt::Alignment align) const;

  // A cell in its role, which is null for a plain one. Returns the colour for text on it.
  QColor box(const QRectF& area, const lesson::Role* role) const;
  void ring(const QRectF& area) const;
  void fill(const QRectF& area, const QColor& colour, qreal radius = 0) const;
  [[nodiscard]] QColor colour_of(const lesson::Role* role) const;
  // The colour at this strength over the theme's surface.
  [[nodiscard]] QColor faded(const QColor& colour, qreal strength) const;

  QPainter& painter;
  const Theme& theme;

 private:
  [[nodiscard]] QFont font(Type type) const;

  QString family_;
  QString mono_family_;
  qreal mono_advance_ = 0;  // for each pixel of size
};

}  // namespace mulbench::ui
