#include "app/ui/lesson/scene.h"

#include <numeric>

#include <QLocale>
#include <QPicture>

#include "app/ui/lesson/legend.h"
#include "app/ui/lesson/views.h"
#include "app/ui/lesson/words_page.h"

namespace mulbench::ui {
namespace {

constexpr qreal kLeastHeight = 640;
constexpr qreal kMargin = 14;
constexpr qreal kPadding = 12;  // inside a card
constexpr qreal kHeadingHeight = 54;
constexpr qreal kCountersHeight = 42;
constexpr qreal kViewTitleHeight = 20;
constexpr qreal kCaptionShare = 0.135;  // of a side's height
constexpr int kLargestCaption = 22;
constexpr int kSmallestCaption = 16;
constexpr Type kNameType{19, Face::Bold};
constexpr Type kCountType{21, Face::Bold};
constexpr Type kSmallType{13};

QString number(int64_t count) {
  return QLocale(QLocale::English).toString(static_cast<qlonglong>(count));
}

void paint_view(const Ink& ink, QRectF area, const ViewState& state) {
  if (!state.view.title.empty()) {
    ink.line({area.topLeft(), QSizeF(area.width(), kViewTitleHeight - 4)}, qt(state.view.title), kSmallType,
             ink.theme.muted);
    area.setTop(area.top() + kViewTitleHeight);
  }
  static constexpr std::array kPainters{paint_grid,  paint_registers, paint_listing,
                                        paint_lanes, paint_waveform,  paint_bars};  // as in ViewKind
  if (state.cell_count() > 0 && area.width() > 0 && area.height() > 0) {
    kPainters.at(static_cast<size_t>(state.view.kind))(ink, area, state);
  }
}

class Scene {
 public:
  Scene(const Ink& ink, const lesson::Show& show, int frame) : ink_(ink), show_(show), frame_(frame) {}

  // Returns the size of a side's board.
  QSizeF paint(QRectF room) const {
    paint_heading({room.topLeft(), QSizeF(room.width(), kHeadingHeight)});
    room.setTop(room.top() + kHeadingHeight);
    room.setBottom(room.bottom() - paint_legend(ink_, room, show_) - 5);

    const auto count = static_cast<qreal>(show_.sides.size());
    const qreal gap = 10;
    const QPointF pitch = show_.chapter.stacked ? QPointF(0, (room.height() + gap) / count)
                                                : QPointF((room.width() + gap) / count, 0);
    const QRectF first(room.topLeft(), show_.chapter.stacked ? QSizeF(room.width(), pitch.y() - gap)
                                                             : QSizeF(pitch.x() - gap, room.height()));
    QSizeF board;
    for (size_t side = 0; side < show_.sides.size(); ++side) {
      board = paint_side(first.translated(pitch * static_cast<qreal>(side)), side);
    }
    return board;
  }

 private:
  void paint_heading(const QRectF& area) const {
    const std::string& key = show_.frames[frame_].key;
    const QString place = QString("Step %1 of %2").arg(number(frame_ + 1), number(show_.last_frame() + 1));
    const QRectF top(area.topLeft(), QSizeF(area.width(), 28));
    ink_.line(top, place, {15}, ink_.theme.muted, Qt::AlignRight);
    ink_.line(top.adjusted(2, 0, -190, 0), qt(key.empty() ? show_.chapter.title : key), {23, Face::Bold},
              key.empty() ? ink_.theme.text : ink_.theme.accent);
    ink_.line({area.left() + 2, top.bottom(), area.width(), 20}, qt(show_.chapter.summary), {15},
              ink_.theme.muted);
  }

  // Each is as wide as it will ever need to be, so that nothing moves as they count.
  [[nodiscard]] std::vector<qreal> counter_widths(const lesson::Trace& trace) const {
    std::vector<qreal> widths;
    for (size_t index = 0; index < trace.counters.size(); ++index) {
      const auto count = [&](const lesson::Step& step) { return step.counts[index]; };
      const int64_t largest = count(*std::ranges::max_element(trace.steps, {}, count));
      widths.push_back(15 + std::max(ink_.width(qt(trace.counters[index].label), kSmallType),
                                     ink_.width(number(largest), kCountType)));
    }
    return widths;
  }

  [[nodiscard]] qreal total_counter_width(size_t side) const {
    const std::vector<qreal> widths = counter_widths(show_.sides[side].trace());
    return std::accumulate(widths.begin(), widths.end(), 0.0);
  }

  [[nodiscard]] bool is_waiting(size_t side) const {
    return frame_ > 0 && show_.frames[frame_].key.empty() &&
           show_.frames[frame_].steps[side] == show_.frames[frame_ - 1].steps[side];
  }

  // The name and the counters. Returns the height that they took, which is the same on every side.
  qreal paint_title(const QRectF& room, size_t side) const {
    bool beside = true;
    for (size_t each = 0; each < show_.sides.size(); ++each) {
      beside = beside && ink_.width(qt(show_.selection.sides[each]), kNameType) + total_counter_width(each) <
                             room.width();
    }
    const lesson::Trace& trace = show_.sides[side].trace();
    const qreal total = total_counter_width(side);
    const qreal squeeze = std::min(1.0, room.width() / std::max(total, 1.0));
    QPointF at = beside ? QPointF(room.right() - total, room.top()) : QPointF(room.left(), room.top() + 26);
    const std::vector<qreal> widths = counter_widths(trace);
    const Qt::Alignment align = beside ? Qt::AlignRight : Qt::AlignLeft;
    for (size_t index = 0; index < widths.size(); ++index) {
      const qreal width = widths[index] * squeeze;
      ink_.line({at, QSizeF(width, 24)}, number(trace.steps[show_.frames[frame_].steps[side]].counts[index]),
                kCountType, ink_.theme.text, align);
      ink_.line({at + QPointF(0, 23), QSizeF(width, 16)}, qt(trace.counters[index].label), kSmallType,
                ink_.theme.muted, align);
      at.rx() += width;
    }

    const lesson::Variant& variant = show_.chapter.variant(show_.selection.sides[side]);
    const QRectF name(room.topLeft(), QSizeF(room.width() - (beside ? total : 0), 24));
    ink_.line(name, qt(variant.name), kNameType, ink_.theme.text);
    const QRectF under = beside ? QRectF(name.left(), name.top() + 23, name.width(), 16)
                                : name.adjusted(ink_.width(qt(variant.name), kNameType) + 10, 3, 0, 0);
    const bool done = show_.frames[frame_].steps[side] == show_.sides[side].last_step();
    if (is_waiting(side)) {
      ink_.line(under, done ? "Finished" : "Ahead, and waiting", {13, Face::Bold}, ink_.theme.accent);
    } else {
      ink_.line(under, qt(variant.summary), kSmallType, ink_.theme.muted);
    }
    return kCountersHeight + (beside ? 0 : 26);
  }

  // The type and the height for the longest caption, so that the views keep their size from step to step.
  [[nodiscard]] std::pair<Type, qreal> caption_style(QSizeF room) const {
    const std::string* longest = &show_.sides.front().trace().steps.front().caption;
    for (const lesson::Playback& side : show_.sides) {
      for (const lesson::Step& step : side.trace().steps) {
        longest = step.caption.size() > longest->size() ? &step.caption : longest;
      }
    }
    Type type{kLargestCaption};
    const auto height = [&] { return ink_.wrapped_height(qt(*longest), type, room.width()); };
    while (type.pixels > kSmallestCaption && height() > room.height() * kCaptionShare) {
      --type.pixels;
    }
    return {type, std::min(height(), room.height() / 3)};
  }

  // A side steps back while it waits, and while another has a key step to itself.
  [[nodiscard]] bool is_in_background(size_t side) const {
    const lesson::Frame& frame = show_.frames[frame_];
    const auto has_key = [&](size_t each) {
      const std::string& key = show_.sides[each].trace().steps[frame.steps[each]].key;
      return !key.empty() && frame.key.find(key) != std::string::npos;
    };
    bool another_has = false;
    for (size_t each = 0; each < show_.sides.size(); ++each) {
      another_has = another_has || has_key(each);
    }
    return is_waiting(side) || (another_has && !has_key(side));
  }

  QSizeF paint_side(const QRectF& card, size_t side) const {
    ink_.painter.setPen(QPen(ink_.theme.border, 1));
    ink_.painter.setBrush(ink_.theme.surface);
    ink_.painter.drawRoundedRect(card, 9, 9);
    QRectF room = card.adjusted(kPadding, kPadding - 4, -kPadding, 4 - kPadding);
    room.setTop(room.top() + paint_title(room, side) + 4);

    const lesson::Playback& playback = show_.sides[side];
    const int step = show_.frames[frame_].steps[side];
    const auto [type, caption_height] = caption_style(room.size());
    QRectF caption = room;
    caption.setTop(room.bottom() - caption_height);
    ink_.fill({room.left(), caption.top() - 7, room.width(), 1}, ink_.theme.grid);
    ink_.paragraph(caption, qt(playback.trace().steps[step].caption), type,
                   is_in_background(side) ? ink_.theme.muted : ink_.theme.text, Qt::AlignLeft | Qt::AlignTop);
    room.setBottom(caption.top() - 13);

    paint_board(ink_, room, playback, step);
    return room.size();
  }

  const Ink& ink_;
  const lesson::Show& show_;
  int frame_;
};

QRectF inside_margins(QSizeF size) {
  return QRectF({}, size).adjusted(kMargin, kMargin - 6, -kMargin, 8 - kMargin);
}

}  // namespace

void paint_board(const Ink& ink, const QRectF& room, const lesson::Playback& side, int step) {
  const QSizeF gap(12, 6);
  const QSizeF unit = (room.size() + gap) / lesson::kBoardSize;
  for (int index = 0; index < std::ssize(side.trace().views); ++index) {
    const ViewState state(side, index, step);
    const auto [x, y, width, height] = state.view.area;
    paint_view(ink,
               {room.topLeft() + QPointF(x * unit.width(), y * unit.height()),
                QSizeF(width * unit.width(), height * unit.height()) - gap},
               state);
  }
}

QSizeF board_size(const lesson::Show& show) {
  QPicture unseen;
  QPainter painter(&unseen);
  const Ink ink(painter, light_theme());
  return Scene(ink, show, 0).paint(inside_margins(kSlideSize));
}

void paint_lone_page(QPainter& painter, const lesson::Show& show, const lesson::Frame& page,
                     const Theme& theme) {
  painter.fillRect(QRect({}, kSlideSize), theme.window);
  paint_page(Ink(painter, theme), inside_margins(kSlideSize), show, page);
}

void paint_scene(QPainter& painter, QSizeF size, const lesson::Show& show, int frame, const Theme& theme) {
  const qreal scale = std::min(size.width() / kSlideSize.width(), size.height() / kLeastHeight);
  painter.save();
  painter.fillRect(QRectF({}, size), theme.window);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.scale(scale, scale);
  const Ink ink(painter, theme);
  QRectF room = inside_margins(size / scale);
  const lesson::Frame& now = show.frames.at(frame);
  if (!now.page.empty()) {
    paint_page(ink, room, show, now);
  } else if (now.question.heading.empty()) {
    Scene(ink, show, frame).paint(room);
  } else {
    // The picture shrinks as a whole, so that it is the one that the student has just seen.
    paint_question(ink, {room.left(), room.bottom() - kQuestionHeight, room.width(), kQuestionHeight},
                   now.question);
    const qreal share = 1 - (kQuestionHeight + 8) / room.bottom();
    painter.translate(room.center().x() * (1 - share), 0);
    painter.scale(share, share);
    Scene(ink, show, frame).paint(room);
  }
  painter.restore();
}

}  // namespace mulbench::ui
