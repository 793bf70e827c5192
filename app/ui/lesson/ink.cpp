#include "app/ui/lesson/ink.h"

#include <algorithm>

#include <QFontInfo>
#include <QGuiApplication>

namespace mulbench::ui {
namespace {

constexpr qreal kEndless = 1e5;

QString monospaced_family() {
  QFont font("monospace");
  font.setStyleHint(QFont::Monospace);
  return QFontInfo(font).family();
}

qreal radius_of(const QRectF& area) {
  return std::min({4.0, area.width() / 5, area.height() / 5});
}

}  // namespace

// The families that are really used, since an alias means nothing inside a PDF.
Ink::Ink(QPainter& on, const Theme& colours)
    : painter(on),
      theme(colours),
      family_(QFontInfo(QGuiApplication::font()).family()),
      mono_family_(monospaced_family()) {
  mono_advance_ = width("0", {100, Face::Mono}) / 100;
}

// Unhinted, so that text takes the same room at every scale.
QFont Ink::font(Type type) const {
  QFont font(type.face == Face::Mono ? mono_family_ : family_);
  font.setPixelSize(std::max(type.pixels, 1));
  font.setBold(type.face == Face::Bold);
  font.setHintingPreference(QFont::PreferNoHinting);
  return font;
}

qreal Ink::width(const QString& text, Type type) const {
  return QFontMetricsF(font(type)).horizontalAdvance(text);
}

int Ink::mono_pixels(QSizeF size, qsizetype characters, int largest) const {
  const qreal by_width =
      size.width() / (mono_advance_ * static_cast<qreal>(std::max<qsizetype>(characters, 1)));
  return static_cast<int>(std::min({by_width, size.height() * 0.86, static_cast<qreal>(largest)}));
}

qreal Ink::wrapped_height(const QString& text, Type type, qreal width) const {
  return QFontMetricsF(font(type)).boundingRect({0, 0, width, kEndless}, Qt::TextWordWrap, text).height();
}

void Ink::line(const QRectF& area, const QString& text, Type type, const QColor& colour,
               Qt::Alignment align) const {
  if (text.isEmpty() || type.pixels < kSmallestType) {
    return;
  }
  const QFont chosen = font(type);
  const auto lose = type.face == Face::Mono ? Qt::ElideMiddle : Qt::ElideRight;
  const QString shown = QFontMetricsF(chosen).elidedText(text, lose, area.width() + 1);
  painter.setFont(chosen);
  painter.setPen(colour);
  painter.drawText(area, static_cast<int>(align | Qt::AlignVCenter) | Qt::TextSingleLine | Qt::TextDontClip,
                   shown);
}

bool Ink::paragraph(const QRectF& area, const QString& text, Type type, const QColor& colour,
                    Qt::Alignment align) const {
  for (; type.pixels >= kSmallestType; --type.pixels) {
    const QRectF needed =
        QFontMetricsF(font(type)).boundingRect({0, 0, area.width(), kEndless}, Qt::TextWordWrap, text);
    if (needed.height() <= area.height() + 1 && needed.width() <= area.width() + 1) {
      painter.setFont(font(type));
      painter.setPen(colour);
      painter.drawText(area, static_cast<int>(align) | Qt::TextWordWrap | Qt::TextDontClip, text);
      return true;
    }
  }
  return false;
}

QColor Ink::colour_of(const lesson::Role* role) const {
  if (role == nullptr || role->colour == lesson::Colour::Grey) {
    return theme.peer;
  }
  return theme.series.at(static_cast<size_t>(role->colour) - 1);
}

QColor Ink::faded(const QColor& colour, qreal strength) const {
  const auto mixed = [&](int top, int under) { return qRound(under + (top - under) * strength); };
  return {mixed(colour.red(), theme.surface.red()), mixed(colour.green(), theme.surface.green()),
          mixed(colour.blue(), theme.surface.blue())};
}

QColor Ink::box(const QRectF& area, const lesson::Role* role) const {
  const QColor colour = colour_of(role);
  QColor inside = theme.stripe;
  QPen edge(faded(theme.disabled, 0.7), 1);  // a projector washes out the theme's own borders
  QColor text = theme.text;
  if (role != nullptr && role->shade == lesson::Shade::Solid) {
    inside = colour;
    edge.setColor(colour);
    text = qGray(colour.rgb()) > 118 ? QColor(0x10, 0x14, 0x18) : QColor(Qt::white);
  } else if (role != nullptr && role->shade == lesson::Shade::Tint) {
    inside = faded(colour, 0.34);
    edge.setColor(faded(colour, 0.85));
  } else if (role != nullptr) {
    inside = theme.surface;
    // Dashes round a tiny cell are only noise.
    edge = area.height() < 11 ? QPen(faded(colour, 0.5), 1) : QPen(colour, 1, Qt::DashLine);
    text = theme.muted;
  }
  painter.setPen(edge);
  painter.setBrush(inside);
  painter.drawRoundedRect(area.adjusted(0.5, 0.5, -0.5, -0.5), radius_of(area), radius_of(area));
  return text;
}

void Ink::ring(const QRectF& area) const {
  painter.setPen(QPen(theme.text, std::min(area.width(), area.height()) < 12 ? 1.6 : 2.4));
  painter.setBrush(Qt::NoBrush);
  painter.drawRoundedRect(area, radius_of(area), radius_of(area));
}

void Ink::fill(const QRectF& area, const QColor& colour, qreal radius) const {
  painter.setPen(Qt::NoPen);
  painter.setBrush(colour);
  painter.drawRoundedRect(area, radius, radius);
}

}  // namespace mulbench::ui
