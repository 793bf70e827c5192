#include "app/ui/lesson/legend.h"

#include <set>

#include "app/ui/widgets/text.h"
#include "engine/support/lists.h"

namespace mulbench::ui {
namespace {

constexpr qreal kRowHeight = 22;
constexpr Type kOriginType{13};

}  // namespace

std::vector<const lesson::Role*> legend_roles(const lesson::Show& show) {
  std::set<std::string_view> used;
  for (const lesson::Playback& side : show.sides) {
    for (int view = 0; view < std::ssize(side.trace().views); ++view) {
      for (int cell = 0; cell < std::ssize(side.trace().views[view].cells); ++cell) {
        for (const auto& entry : side.history({view, cell})) {
          used.insert(entry.look.role);
        }
      }
    }
  }
  std::vector<const lesson::Role*> roles;
  for (const lesson::Playback& side : show.sides) {
    for (const lesson::Role& role : side.trace().roles) {
      if (!role.label.empty() && used.erase(role.name) > 0) {
        roles.push_back(&role);
      }
    }
  }
  return roles;
}

QString origins_of_counts(const lesson::Show& show) {
  std::map<Origin, std::vector<std::string>> labels;
  for (const lesson::Playback& side : show.sides) {
    for (const lesson::Counter& counter : side.trace().counters) {
      add_once(labels[counter.origin], counter.label);
    }
  }
  std::vector<std::string> parts;
  parts.reserve(labels.size());
  for (const auto& [origin, counters] : labels) {
    parts.push_back(std::string(to_string(origin)) + (parts.empty() ? "" : " for " + joined(counters, ", ")));
  }
  return parts.empty() ? QString() : "Counts are " + qt(joined(parts, "; "));
}

qreal paint_legend(const Ink& ink, const QRectF& room, const lesson::Show& show) {
  constexpr Type kType{14};
  constexpr qreal kSwatch = 21;
  std::vector<std::pair<const lesson::Role*, QRectF>> entries;
  QPointF at;
  const auto place = [&](qreal width) {
    if (at.x() > 0 && at.x() + width > room.width()) {
      at = {0, at.y() + kRowHeight};
    }
    const QRectF area(at, QSizeF(width, kRowHeight));
    at.rx() += width + 16;
    return area;
  };
  for (const lesson::Role* role : legend_roles(show)) {
    entries.emplace_back(role, place(kSwatch + ink.width(qt(role->label), kType) + 2));
  }
  const QString origin = origins_of_counts(show);
  const qreal height = place(ink.width(origin, kOriginType)).bottom();
  for (auto [role, area] : entries) {
    area.translate(room.left() + 2, room.bottom() - height);
    ink.box({area.left(), area.top() + 3, 16, 16}, role);
    ink.line(area.adjusted(kSwatch, 0, 0, 0), qt(role->label), kType, ink.theme.text);
  }
  ink.line({room.left(), room.bottom() - kRowHeight, room.width(), kRowHeight}, origin, kOriginType,
           ink.theme.muted, Qt::AlignRight);
  return height;
}

}  // namespace mulbench::ui
