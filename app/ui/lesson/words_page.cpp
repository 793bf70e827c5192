#include "app/ui/lesson/words_page.h"

#include "app/ui/chart/picture.h"
#include "app/ui/widgets/text.h"

namespace mulbench::ui {
namespace {

constexpr int kLargestPageType = 26;
constexpr qreal kHeadingColumn = 230;

// Returns the height that they take. With `paints` false it only measures.
qreal set_sections(const Ink& ink, const QRectF& room, const std::vector<lesson::Section>& sections,
                   int pixels, bool paints) {
  constexpr Qt::Alignment kTopLeft = Qt::AlignLeft | Qt::AlignTop;
  qreal top = room.top();
  for (const auto& [heading, text] : sections) {
    const qreal indent = heading.empty() ? 0 : kHeadingColumn + 20;
    const qreal height = std::max(ink.wrapped_height(qt(heading), {pixels, Face::Bold}, kHeadingColumn),
                                  ink.wrapped_height(qt(text), {pixels}, room.width() - indent));
    if (paints) {
      ink.paragraph({room.left(), top, kHeadingColumn, height}, qt(heading), {pixels, Face::Bold},
                    ink.theme.accent, kTopLeft);
      ink.paragraph({room.left() + indent, top, room.width() - indent, height}, qt(text), {pixels},
                    ink.theme.text, kTopLeft);
    }
    top += height + 0.6 * pixels;
  }
  return top - room.top();
}

}  // namespace

QImage picture_of(const lesson::MeasuredChart& chart, QSize size, const Theme& theme) {
  constexpr double kEnlargement = 1.15;  // a chart's type is made for a desk
  size /= kEnlargement;
  return chart_image(
      chart.data, chart.spec,
      {.width = size.width(), .height = size.height(), .dark = theme.surface == dark_theme().surface});
}

void paint_page(const Ink& ink, QRectF room, const lesson::Show& show, const lesson::Frame& frame) {
  ink.fill(room, ink.theme.surface, 9);
  room.adjust(40, 18, -40, -8);
  ink.line({room.topLeft(), QSizeF(room.width(), 48)}, qt(frame.key), {34, Face::Bold}, ink.theme.text);
  room.setTop(room.top() + 62);
  int pixels = frame.chart ? 19 : kLargestPageType;
  while (pixels > kSmallestType && set_sections(ink, room, frame.page, pixels, false) > room.height()) {
    --pixels;
  }
  room.setTop(room.top() + set_sections(ink, room, frame.page, pixels, true));
  if (!frame.chart) {
    return;
  }
  const lesson::MeasuredChart& chart = show.charts.at(*frame.chart);
  if (!chart.excuse.empty()) {
    ink.paragraph(room, qt(chart.excuse), {20}, ink.theme.muted, Qt::AlignCenter);
    return;
  }
  const QImage picture = picture_of(chart, room.size().toSize(), ink.theme);
  QRectF place({}, QSizeF(picture.size()).scaled(room.size(), Qt::KeepAspectRatio));
  place.moveCenter(room.center());
  ink.painter.setRenderHint(QPainter::SmoothPixmapTransform);
  ink.painter.drawImage(place, picture);
}

void paint_question(const Ink& ink, const QRectF& room, const lesson::Section& question) {
  ink.fill(room, ink.faded(ink.theme.accent, 0.16), 9);
  QRectF half = room.adjusted(16, 4, -16, -4);
  half.setHeight(half.height() / 2);
  ink.paragraph(half, qt(question.heading), {21, Face::Bold}, ink.theme.text,
                Qt::AlignLeft | Qt::AlignVCenter);
  const bool is_open = question.text.empty();
  ink.paragraph(half.translated(0, half.height()),
                is_open ? "Make your prediction. The next step shows the answer." : qt(question.text), {20},
                is_open ? ink.theme.muted : ink.theme.text, Qt::AlignLeft | Qt::AlignVCenter);
}

}  // namespace mulbench::ui
