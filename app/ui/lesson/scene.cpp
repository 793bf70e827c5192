#include "app/ui/lesson/scene.h"

#include <numeric>
#include <set>

#include <QLocale>

#include "app/ui/lesson/views.h"
#include "engine/lists.h"

namespace mulbench::ui {
namespace {

constexpr qreal kLeastHeight = 640;
constexpr qreal kMargin = 14;
constexpr qreal kPadding = 12;  // inside a card
constexpr qreal kHeadingHeight = 54;
constexpr qreal kCountersHeight = 42;
constexpr qreal kViewTitleHeight = 20;
constexpr qreal kLegendRowHeight = 22;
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

  void paint(QRectF room) const {
    paint_heading({room.topLeft(), QSizeF(room.width(), kHeadingHeight)});
    room.setTop(room.top() + kHeadingHeight);
    room.setBottom(room.bottom() - paint_legend(room) - 5);

    const auto count = static_cast<qreal>(show_.sides.size());
    const qreal gap = 10;
    const QPointF pitch = show_.chapter.stacked ? QPointF(0, (room.height() + gap) / count)
                                                : QPointF((room.width() + gap) / count, 0);
    const QRectF first(room.topLeft(), show_.chapter.stacked ? QSizeF(room.width(), pitch.y() - gap)
                                                             : QSizeF(pitch.x() - gap, room.height()));
    for (size_t side = 0; side < show_.sides.size(); ++side) {
      paint_side(first.translated(pitch * static_cast<qreal>(side)), side);
    }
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

  // The roles with a label that some cell takes, each once.
  [[nodiscard]] std::vector<const lesson::Role*> legend_roles() const {
    std::set<std::string_view> used;
    for (const lesson::Playback& side : show_.sides) {
      for (int view = 0; view < std::ssize(side.trace().views); ++view) {
        for (int cell = 0; cell < std::ssize(side.trace().views[view].cells); ++cell) {
          for (const auto& entry : side.history({view, cell})) {
            used.insert(entry.look.role);
          }
        }
      }
    }
    std::vector<const lesson::Role*> roles;
    for (const lesson::Playback& side : show_.sides) {
      for (const lesson::Role& role : side.trace().roles) {
        if (!role.label.empty() && used.erase(role.name) > 0) {
          roles.push_back(&role);
        }
      }
    }
    return roles;
  }

  // "Counts are simulated", or "Counts are simulated; modelled for Cycles".
  [[nodiscard]] QString origins() const {
    std::map<Origin, std::vector<std::string>> labels;
    for (const lesson::Playback& side : show_.sides) {
      for (const lesson::Counter& counter : side.trace().counters) {
        add_once(labels[counter.origin], counter.label);
      }
    }
    std::vector<std::string> parts;
    for (const auto& [origin, counters] : labels) {
      parts.push_back(std::string(to_string(origin)) +
                      (parts.empty() ? "" : " for " + joined(counters, ", ")));
    }
    return parts.empty() ? QString() : "Counts are " + qt(joined(parts, "; "));
  }

  // Along the bottom of the room. Returns the height that it took.
  qreal paint_legend(const QRectF& room) const {
    constexpr Type kType{14};
    constexpr qreal kSwatch = 21;
    std::vector<std::pair<const lesson::Role*, QRectF>> entries;
    QPointF at;
    const auto place = [&](qreal width) {
      if (at.x() > 0 && at.x() + width > room.width()) {
        at = {0, at.y() + kLegendRowHeight};
      }
      const QRectF area(at, QSizeF(width, kLegendRowHeight));
      at.rx() += width + 16;
      return area;
    };
    for (const lesson::Role* role : legend_roles()) {
      entries.emplace_back(role, place(kSwatch + ink_.width(qt(role->label), kType) + 2));
    }
    const QString origin = origins();
    const qreal height = place(ink_.width(origin, kSmallType)).bottom();
    for (auto [role, area] : entries) {
      area.translate(room.left() + 2, room.bottom() - height);
      ink_.box({area.left(), area.top() + 3, 16, 16}, role);
      ink_.line(area.adjusted(kSwatch, 0, 0, 0), qt(role->label), kType, ink_.theme.text);
    }
    ink_.line({room.left(), room.bottom() - kLegendRowHeight, room.width(), kLegendRowHeight}, origin,
              kSmallType, ink_.theme.muted, Qt::AlignRight);
    return height;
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

  // Room for the longest caption, so that the views keep their size.
  [[nodiscard]] qreal caption_height(Type type, qreal width) const {
    const std::string* longest = &show_.sides.front().trace().steps.front().caption;
    for (const lesson::Playback& side : show_.sides) {
      for (const lesson::Step& step : side.trace().steps) {
        longest = step.caption.size() > longest->size() ? &step.caption : longest;
      }
    }
    return ink_.wrapped_height(qt(*longest), type, width);
  }

  void paint_side(const QRectF& card, size_t side) const {
    ink_.painter.setPen(QPen(ink_.theme.border, 1));
    ink_.painter.setBrush(ink_.theme.surface);
    ink_.painter.drawRoundedRect(card, 9, 9);
    QRectF room = card.adjusted(kPadding, kPadding - 4, -kPadding, 4 - kPadding);
    room.setTop(room.top() + paint_title(room, side) + 4);

    const lesson::Playback& playback = show_.sides[side];
    const int step = show_.frames[frame_].steps[side];
    const Type type{show_.sides.size() == 1 ? 21 : show_.sides.size() == 2 ? 17 : 15};
    QRectF caption = room;
    caption.setTop(room.bottom() - std::min(caption_height(type, room.width()), room.height() / 3));
    ink_.fill({room.left(), caption.top() - 7, room.width(), 1}, ink_.theme.grid);
    ink_.paragraph(caption, qt(playback.trace().steps[step].caption), type,
                   is_waiting(side) ? ink_.theme.muted : ink_.theme.text, Qt::AlignLeft | Qt::AlignTop);
    room.setBottom(caption.top() - 13);

    const QSizeF gap(12, 6);
    const QSizeF unit = (room.size() + gap) / lesson::kBoardSize;
    for (int index = 0; index < std::ssize(playback.trace().views); ++index) {
      const ViewState state(playback, index, step);
      const auto [x, y, width, height] = state.view.area;
      paint_view(ink_,
                 {room.topLeft() + QPointF(x * unit.width(), y * unit.height()),
                  QSizeF(width * unit.width(), height * unit.height()) - gap},
                 state);
    }
  }

  const Ink& ink_;
  const lesson::Show& show_;
  int frame_;
};

}  // namespace

void paint_scene(QPainter& painter, QSizeF size, const lesson::Show& show, int frame, const Theme& theme) {
  const qreal scale = std::min(size.width() / kSlideSize.width(), size.height() / kLeastHeight);
  painter.save();
  painter.fillRect(QRectF({}, size), theme.window);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.scale(scale, scale);
  const Ink ink(painter, theme);
  Scene(ink, show, frame)
      .paint(QRectF({}, size / scale).adjusted(kMargin, kMargin - 6, -kMargin, 8 - kMargin));
  painter.restore();
}

}  // namespace mulbench::ui
