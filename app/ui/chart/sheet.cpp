#include "app/ui/chart/sheet.h"

#include <algorithm>

#include "app/ui/chart/lettering.h"
#include "app/ui/widgets/text.h"

namespace mulbench::ui {
namespace {

constexpr int kSpacing = 4;

class Key : public QCPPlottableLegendItem {
 public:
  Key(QCPLegend* legend, QCPAbstractPlottable* sample, bool is_hidden)
      : QCPPlottableLegendItem(legend, sample) {
    mFont.setStrikeOut(is_hidden);
    size_ = QCPPlottableLegendItem::minimumOuterSizeHint() + QSize(2, 0);
  }

 private:
  // The layout asks many times.
  [[nodiscard]] QSize minimumOuterSizeHint() const override { return size_; }
  void draw(QCPPainter* painter) override {
    painter->setOpacity(mFont.strikeOut() ? 0.45 : 1);
    QCPPlottableLegendItem::draw(painter);
  }

  QSize size_;
};

QSize set_columns(QCPLegend& list, int keys, int columns) {
  list.setWrap((keys + columns - 1) / columns);
  list.setFillOrder(QCPLayoutGrid::foRowsFirst);
  return list.minimumOuterSizeHint();
}

// Panels that share their scales stay in one row, where they can be compared.
int columns_of(const ChartFigure& figure, int width) {
  constexpr int kLeastPanelWidth = 185;
  const auto count = static_cast<int>(figure.panels.size());
  const int most = figure.data.panels_share_scales ? count : std::clamp(width / kLeastPanelWidth, 1, count);
  const int rows = (count + most - 1) / most;
  return (count + rows - 1) / rows;
}

}  // namespace

Sheet::Sheet(ChartFigure shown, QWidget* parent) : QCustomPlot(parent), figure(std::move(shown)) {
  setPlottingHint(QCP::phCacheLabels, false);
  setPlottingHint(QCP::phFastPolylines, figure.look.medium == Medium::Window);
  setAutoAddPlottableToLegend(false);
  plotLayout()->setAutoMargins(QCP::msNone);
  plotLayout()->setMargins(QMargins() + (figure.look.medium == Medium::Column ? 3 : 12));
  plotLayout()->setRowSpacing(kSpacing);
}

int Sheet::lay_out(QSize room, int least_height) {
  clearItems();
  clearPlottables();
  plotLayout()->clear();
  panels.clear();
  keys.clear();
  const Theme& theme = *figure.look.theme;
  setBackground(theme.surface);
  const bool is_column = figure.look.medium == Medium::Column;
  const int width = room.shrunkBy(plotLayout()->margins()).width();
  auto* body = new QCPLayoutGrid;
  constexpr int kRoomForButton = 100;  // that resets the zoom
  add_words(figure.title, chart_font(is_column ? 13 : 16, true), theme.text,
            width - (figure.look.medium == Medium::Window ? kRoomForButton : 0));
  add_words(figure.subtitle, chart_font(is_column ? kLabelFontPixels : kAxisFontPixels), theme.muted, width);
  plotLayout()->addElement(plotLayout()->elementCount(), 0, body);
  add_words(figure.caption, chart_font(kAxisFontPixels), theme.text, width);
  add_words(figure.notes.join(QChar::LineSeparator), chart_font(kLabelFontPixels), theme.muted, width);

  body->addElement(0, 0, grid = new QCPLayoutGrid);
  while (panels.size() < figure.panels.size()) {
    panels.push_back(new Panel(this, figure, panels.size()));
  }
  const auto needed = [this] { return plotLayout()->minimumOuterSizeHint().height(); };
  const int columns = columns_of(figure, width - add_legend(*body, {width, room.height() - needed()}));
  for (int panel = 0; panel < std::ssize(panels); ++panel) {
    auto* cell = new QCPLayoutGrid;  // which a key to its colours may share
    grid->addElement(panel / columns, panel % columns, cell);
    cell->addElement(0, 0, panels[panel]);
  }

  // The ticks depend on how many pixels a plot has, and that on their labels.
  const auto settle = [&] {
    updateLayout();
    setViewport({0, 0, room.width(), std::max({room.height(), least_height, needed()})});
    updateLayout();
  };
  const Marks all =
      figure.data.panels_share_scales ? figure.kind->place(figure.data, figure.spec, {}) : Marks{};
  settle();
  for (int round = 0; round < 2; ++round) {
    std::ranges::for_each(panels, [&](Panel* panel) { panel->fit(all.empty() ? panel->marks : all); });
    settle();
  }
  std::ranges::for_each(panels, &Panel::fill);
  return needed();
}

void Sheet::add_words(const QString& text, const QFont& font, const QColor& colour, int width) {
  if (!text.isEmpty()) {
    auto* words = new QCPTextElement(this, wrap(text, font, width - 4), font);
    words->setLayer(kTextLayer);
    words->setTextColor(colour);
    words->setTextFlags(Qt::AlignLeft | Qt::AlignTop | Qt::TextDontClip);
    words->setMargins({});
    plotLayout()->addElement(plotLayout()->elementCount(), 0, words);
  }
}

QCPLegend* Sheet::add_keys(QCPLayoutInset& holder, int width) {
  auto* list = new QCPLegend;
  holder.addElement(list, Qt::AlignTop | Qt::AlignHCenter);
  list->setLayer("legend");
  list->setMargins({});
  list->setBorderPen(QPen(figure.look.theme->surface, 0.5));
  list->setBrush(figure.look.theme->surface);
  list->setFont(chart_font(kAxisFontPixels));
  list->setTextColor(figure.look.theme->text);
  list->setIconSize(figure.sample() != Sample::Line ? 20 : (figure.look.medium == Medium::Column ? 28 : 38),
                    16);
  list->setRowSpacing(1);
  for (const LegendKey& key : figure.keys) {
    const bool is_ring = figure.data.series[key.series.front()].kind == SeriesKind::Published;
    auto* sample = panels.front()->add_series(
        {}, style_of(figure, key.series.front(), is_ring ? 0.8 : 1, key.is_shared));
    sample->setName(wrap(qt(key.label).simplified(), list->font(), width - list->iconSize().width() - 10));
    list->addItem(keys.emplace_back(new Key(list, sample, key.hidden)));
  }
  return list;
}

// Beside the plots in as few columns as will do, or else under them in as many as fit. Returns the width that
// it takes from them.
int Sheet::add_legend(QCPLayoutGrid& body, QSize room) {
  constexpr int kLeastWidthBesideLegend = 420;
  const std::string& place = figure.spec.edits.legend;
  const auto count = static_cast<int>(figure.keys.size());
  if (count == 0) {
    return 0;
  }
  if (place.find('-') != std::string::npos) {
    QCPLayoutInset& inside = *panels.front()->insetLayout();
    QCPLegend& list = *add_keys(inside, room.width() / 2);
    inside.setInsetAlignment(0, (place.starts_with("top") ? Qt::AlignTop : Qt::AlignBottom) |
                                    (place.ends_with("left") ? Qt::AlignLeft : Qt::AlignRight));
    list.setMargins(QMargins() + 3);
    list.setBorderPen(QPen(figure.look.theme->disabled, 0.5));
    list.setBrush(faded(figure.look.theme->surface, 0.7F));
    grid->setMinimumSize(0, list.minimumOuterSizeHint().height() + 80);
    return 0;
  }
  auto* holder = new QCPLayoutInset;
  body.addElement(1, 0, holder);
  QCPLegend& list = *add_keys(*holder, place == "right" ? room.width() / 2 : room.width());
  const auto below = [&] {
    QSize size;
    for (int columns = std::min(count, 8); columns > 0 && (!size.isValid() || size.width() > room.width());
         --columns) {
      size = set_columns(list, count, columns);
    }
    return size;
  };
  const int widest =
      place == "below" ? 0 : std::min(room.width() * 46 / 100, room.width() - kLeastWidthBesideLegend);
  const int tallest = std::max(room.height(), panels.front()->minimumSize().height() + 56 + below().height());
  int columns = 1;
  QSize size = set_columns(list, count, columns);
  while (size.width() <= widest && size.height() > tallest && columns < count) {
    size = set_columns(list, count, ++columns);
  }
  if (size.width() > widest && place != "right") {
    holder->setMinimumSize(below());
    holder->setMaximumSize(QWIDGETSIZE_MAX, holder->minimumSize().height());
    return 0;
  }
  size = size.width() > widest ? set_columns(list, count, 1) : size;
  body.addElement(0, 1, holder);
  body.simplify();
  holder->setMinimumSize(size);
  holder->setMaximumSize(size.width(), QWIDGETSIZE_MAX);
  return size.width();
}

}  // namespace mulbench::ui
