#include "app/ui/chart/drawing.h"

#include <algorithm>
#include <deque>

#include "app/ui/chart/custom_plot.h"
#include "app/ui/chart/lettering.h"
#include "app/ui/chart/page.h"
#include "app/ui/widgets/text.h"

namespace mulbench::ui {

namespace {

// Its size is known, and the layout asks for it many times.
class Key : public QCPPlottableLegendItem {
 public:
  Key(QCPLegend* legend, QCPAbstractPlottable* sample, QSize size, bool is_hidden)
      : QCPPlottableLegendItem(legend, sample), size_(size), is_hidden_(is_hidden) {
    QFont font = legend->font();
    font.setStrikeOut(is_hidden);
    setFont(font);
  }

 protected:
  [[nodiscard]] QSize minimumOuterSizeHint() const override { return size_; }
  void draw(QCPPainter* painter) override {
    painter->setOpacity(is_hidden_ ? 0.45 : 1);
    QCPPlottableLegendItem::draw(painter);
  }

 private:
  QSize size_;
  bool is_hidden_;
};

// Qt's SVG has no clipping, so what a zoom pushes outside the plots is painted over.
class Mask : public QCPLayerable {
 public:
  Mask(QCustomPlot* plot, const QColor& colour) : QCPLayerable(plot, "main"), colour_(colour) {}

 protected:
  void applyDefaultAntialiasingHint(QCPPainter* painter) const override { painter->setAntialiasing(false); }
  void draw(QCPPainter* painter) override {
    QPainterPath outside;
    outside.addRect(parentPlot()->viewport());
    for (const QCPAxisRect* panel : parentPlot()->axisRects()) {
      outside.addRect(panel->rect().translated(0, -1));
    }
    painter->fillPath(outside, colour_);
  }

 private:
  QColor colour_;
};

// Every part of a plot belongs to it as soon as it is made.
// NOLINTBEGIN(clang-analyzer-cplusplus.NewDeleteLeaks)

class Sheet : public QCustomPlot {
 public:
  Sheet(const ChartFigure& figure, QSize size)
      : figure_(figure), page_(figure, size.width()), shape_(page_.legend_for(size.height())) {
    setBackground(figure.look.theme->surface);
    setPlottingHint(QCP::phCacheLabels, false);
    setPlottingHint(QCP::phFastPolylines, figure.look.medium == Medium::Window);
    setAutoAddPlottableToLegend(false);
    setViewport(QRect({}, size));
    plotLayout()->clear();
    plotLayout()->setMargins({page_.margin, page_.margin, page_.margin, page_.margin});
    plotLayout()->setAutoMargins(QCP::msNone);
    plotLayout()->setRowSpacing(kSpacing);
    add_words(page_.above);
    plotLayout()->addElement(plotLayout()->elementCount(), 0, body_);
    add_words(page_.below);
    add_panels();
    add_legend();
  }

  // The marks depend on how many pixels the plots have, and that on their labels.
  Drawing fill() {
    updateLayout();
    Drawing drawing{{}, {}, panels_->outerRect()};
    drawing.frames.reserve(plots_.size());
    for (size_t panel = 0; panel < plots_.size(); ++panel) {
      const QSize room = drawing.rooms.emplace_back(plots_[panel].panel().outerRect().size());
      const Frame& frame = drawing.frames.emplace_back(figure_.fit(panel, figure_.zoom(), room));
      plots_[panel].set_axes(frame, figure_.data.panels.empty() ? "" : qt(figure_.data.panels[panel]), room);
      plots_[panel].panel().setVisible(!figure_.empty());
    }
    measure(drawing);
    for (size_t panel = 0; panel < plots_.size(); ++panel) {
      figure_.draw(panel, drawing.frames[panel], plots_[panel]);
    }
    measure(drawing);
    std::ranges::transform(keys_, std::back_inserter(drawing.legend), &QCPLayoutElement::outerRect);
    return drawing;
  }

 private:
  void measure(Drawing& drawing) {
    updateLayout();
    for (size_t panel = 0; panel < plots_.size(); ++panel) {
      const QRect inside = plots_[panel].panel().rect();
      drawing.frames[panel].area = QRectF(inside.topLeft() - QPoint(0, 1), inside.size().expandedTo({1, 1}));
    }
  }

  void add_words(const std::vector<Page::Words>& list) {
    for (const auto& [text, font, colour] : list) {
      auto* element = new QCPTextElement(this, text, font);
      element->setLayer(kTextLayer);
      element->setTextColor(colour);
      element->setTextFlags(Qt::AlignLeft | Qt::AlignTop | Qt::TextDontClip);
      element->setMargins({});
      plotLayout()->addElement(plotLayout()->elementCount(), 0, element);
    }
  }

  void add_panels() {
    body_->addElement(0, 0, panels_);
    body_->setAutoMargins(QCP::msNone);
    body_->setMargins({0, kSpacing, 0, 0});
    const int columns = page_.panel_columns(shape_);
    for (int panel = 0; panel < std::ssize(figure_.panels); ++panel) {
      auto* cell = new QCPLayoutGrid;
      panels_->addElement(panel / columns, panel % columns, cell);
      plots_.emplace_back(*cell, *figure_.look.theme);
    }
  }

  void add_legend() {
    if (figure_.keys.empty()) {
      return;
    }
    const Theme& theme = *figure_.look.theme;
    const std::string& place = figure_.spec.edits.legend;
    auto* list = new QCPLegend;
    if (page_.has_legend_inside()) {
      plots_.front().panel().insetLayout()->addElement(
          list, (place.starts_with("top") ? Qt::AlignTop : Qt::AlignBottom) |
                    (place.ends_with("left") ? Qt::AlignLeft : Qt::AlignRight));
    } else {
      auto* holder = new QCPLayoutInset;
      body_->addElement(shape_.is_beside ? 0 : 1, shape_.is_beside ? 1 : 0, holder);
      holder->addElement(list, Qt::AlignTop | Qt::AlignHCenter);
      holder->setMinimumSize(shape_.size);
      holder->setMaximumSize(shape_.is_beside ? shape_.size.width() : QWIDGETSIZE_MAX,
                             shape_.is_beside ? QWIDGETSIZE_MAX : shape_.size.height());
    }
    const int padding = page_.has_legend_inside() ? 3 : 0;
    list->setLayer("legend");
    list->setMargins({padding, padding, padding, padding});
    list->setBorderPen(QPen(page_.has_legend_inside() ? theme.grid : theme.surface, 0.5));
    list->setBrush(theme.surface);
    list->setFont(chart_font(kAxisFontPixels));
    list->setTextColor(theme.text);
    list->setIconSize(page_.icon);
    list->setIconTextPadding(kKeyPadding);
    list->setRowSpacing(1);
    list->setColumnSpacing(kKeyColumnGap);
    const std::vector<SeriesStyle> styles =
        styles_of(figure_.data, figure_.keys, figure_.kind->sample, figure_.look);
    for (int key = 0; key < std::ssize(styles); ++key) {
      QCPAbstractPlottable* sample = plots_.front().sample(figure_.kind->sample, styles[key]);
      sample->setName(page_.key_labels[key]);
      list->addElement(
          key % shape_.rows, key / shape_.rows,
          keys_.emplace_back(new Key(list, sample, page_.key_sizes[key], figure_.keys[key].hidden)));
    }
  }

  const ChartFigure& figure_;
  Page page_;
  Page::LegendShape shape_;
  QCPLayoutGrid* body_ = new QCPLayoutGrid;
  QCPLayoutGrid* panels_ = new QCPLayoutGrid;
  std::deque<CustomPlot> plots_;
  std::vector<Key*> keys_;
};

}  // namespace

std::optional<Drawing> paint(const ChartFigure& figure, QPaintDevice& device, QSize size, double scale) {
  QCPPainter painter;
  if (!painter.begin(&device)) {
    return std::nullopt;
  }
  painter.setModes(QCPPainter::pmVectorized | QCPPainter::pmNoCaching);
  painter.scale(scale, scale);
  Sheet sheet(figure, size);
  Drawing drawing = sheet.fill();
  if (painter.paintEngine()->type() == QPaintEngine::SVG && figure.zoom() != Zoom{}) {
    new Mask(&sheet, figure.look.theme->surface);
  }
  sheet.toPainter(&painter, size.width(), size.height());
  return painter.end() ? std::optional(std::move(drawing)) : std::nullopt;
}

// NOLINTEND(clang-analyzer-cplusplus.NewDeleteLeaks)

}  // namespace mulbench::ui
