#include "app/ui/chart/pgfplots.h"

#include <algorithm>

#include <fmt/format.h>

#include "app/ui/widgets/text.h"
#include "engine/errors.h"
#include "engine/report/latex_text.h"
#include "engine/support/lists.h"

namespace mulbench::ui {
namespace {

constexpr double kPointsPerPixel = 2.0 / 3;
constexpr ptrdiff_t kMostPoints = 3000;

// A line break stays one.
std::string tex_of(const QString& text) {
  std::vector<std::string> lines;
  std::ranges::transform(text.split('\n'), std::back_inserter(lines),
                         [](const QString& line) { return latex_escaped(line.toStdString()); });
  return joined(lines, "\\\\");
}

// From 0 at the start of the axis to 1 at its end.
double share_of(const QCPAxis& axis, double at) {
  const double start = axis.coordToPixel(axis.range().lower);
  return (axis.coordToPixel(at) - start) / (axis.coordToPixel(axis.range().upper) - start);
}

std::string tick_options(char name, const QCPAxis& axis, bool as_shares = false) {
  std::vector<double> places;
  std::string labels;  // whose last comma keeps the braces of a single one
  for (int tick = 0; tick < axis.tickVector().size(); ++tick) {
    places.push_back(as_shares ? share_of(axis, axis.tickVector()[tick]) : axis.tickVector()[tick]);
    labels += '{' + tex_of(axis.tickVectorLabels()[tick]) + "},";
  }
  return fmt::format("{}label={{{}}}, ", name, tex_of(axis.label())) +
         (places.empty() ? fmt::format("{}tick=\\empty", name)
                         : fmt::format("{0}tick={{{1:.9g}}}, {0}ticklabels={{{2}}}", name,
                                       fmt::join(places, ","), labels));
}

std::string axis_options(char name, const Scale& scale) {
  const QCPAxis& axis = *scale.axis;
  return fmt::format(
      "  {0}mode={1}, {0}min={2}, {0}max={3}, {0} dir={4}, {0}majorgrids={5},\n  {6},{7}\n", name,
      scale.is_logarithmic() ? "log" : "normal", scale.low(), scale.high(),
      axis.rangeReversed() ? "reverse" : "normal", axis.grid()->visible(), tick_options(name, axis),
      axis.tickLabelRotation() == 0 ? "" : " xticklabel style={rotate=35, anchor=north east},");
}

// TeX's lengths end at 16,384 points, so what a zoom puts far outside the plot is brought nearer.
std::string place(const Panel& panel, double key, double value) {
  const auto bounded = [](const Scale& scale, double at) {
    const double pixel = scale.axis->coordToPixel(at);
    return std::abs(pixel) < 5000 ? at : scale.axis->pixelToCoord(std::copysign(5000, pixel));
  };
  const QPointF at(bounded(panel.keys, key), bounded(panel.values, value));
  return panel.marks.lies ? fmt::format("({:.9g},{:.9g})", at.y(), at.x())
                          : fmt::format("({:.9g},{:.9g})", at.x(), at.y());
}

template <typename Points>
std::string places(const Panel& panel, Points&& points) {
  std::string text;
  for (int count = 0; const auto& point : points) {
    text += (count++ % 6 == 0 ? "\n  " : " ") + place(panel, point.key, point.value);
  }
  return text;
}

// It gathers the colours and markers that the figure must define.
class Writer {
 public:
  [[nodiscard]] std::string definitions() const { return joined(definitions_, ""); }

  // A label may reach outside the plot, and nothing else may.
  std::string contents(const Panel& panel) {
    std::string text = "\\begin{scope}\n\\clip (rel axis cs:0,0) rectangle (rel axis cs:1,1);\n";
    for (QCPAbstractPlottable* each : panel.plottables()) {
      if (const std::string drawn = commands(panel, each); !drawn.empty()) {
        text += (each->name().isEmpty() ? "" : "% " + tex_of(each->name().simplified()) + '\n') + drawn;
      }
    }
    text += "\\end{scope}\n";
    for (const QCPItemText* label : panel.labels) {
      const Qt::Alignment side = label->positionAlignment();
      const QString anchor =
          QString(side.testFlag(Qt::AlignTop) ? "north" : (side.testFlag(Qt::AlignBottom) ? "south" : "")) +
          (side.testFlag(Qt::AlignLeft) ? " west" : (side.testFlag(Qt::AlignRight) ? " east" : ""));
      text += fmt::format(
          "\\node[font=\\scriptsize, text={}, anchor={}, rotate={:g}, inner sep={:.1f}pt, {}] at {} "
          "{{{}}};\n",
          name_of(label->color()), anchor.isEmpty() ? "center" : anchor.trimmed().toStdString(),
          std::abs(label->rotation()), label->padding().left() * kPointsPerPixel, fill_with(label->brush()),
          place(panel, label->position->key(), label->position->value()), tex_of(label->text()));
    }
    return text;
  }

  std::string colour_bar(const QCPColorScale& key) {
    std::string stops;
    std::ranges::for_each(key.gradient().colorStops(),
                          [&](const QColor& stop) { stops += "color=(" + name_of(stop) + ") "; });
    return fmt::format(
        "  colormap={{mulbench}}{{{}}}, point meta min=0, point meta max=1, colorbar,\n  colorbar "
        "style={{width=6pt, {}}},\n",
        stops, tick_options('y', *key.axis(), true));
  }

  std::string legend(const Sheet& sheet) {
    std::string entries;
    for (QCPPlottableLegendItem* key : sheet.keys) {
      entries += fmt::format("\\addlegendimage{{{}}}\n\\addlegendentry{{{}}}\n", options(key->plottable()),
                             tex_of(key->plottable()->name()));
    }
    return entries;
  }

 private:
  std::string name_of(const QColor& colour) {
    const std::string hex = fmt::format("{:06X}", colour.rgb() & RGB_MASK);
    add_once(definitions_, fmt::format("\\definecolor{{mb{0}}}{{HTML}}{{{0}}}\n", hex));
    return "mb" + hex + (colour.alpha() == 255 ? "" : fmt::format("!{:.0f}", 100 * colour.alphaF()));
  }

  std::string fill_with(const QBrush& brush) {
    return "fill=" + (brush.style() == Qt::NoBrush ? "none" : name_of(brush.color()));
  }

  std::string draw_with(const QPen& pen) {
    const double width = pen.widthF() * kPointsPerPixel;
    std::string dashes;
    for (qsizetype dash = 0; dash < pen.dashPattern().size(); ++dash) {
      dashes += fmt::format("{} {:.1f}pt ", dash % 2 == 0 ? "on" : "off", pen.dashPattern()[dash] * width);
    }
    return pen.style() == Qt::NoPen ? "draw=none"
                                    : fmt::format("draw={}, line width={:.2f}pt, {}", name_of(pen.color()),
                                                  width, dashes.empty() ? "solid" : "dash pattern=" + dashes);
  }

  std::string mark_with(const QCPScatterStyle& marker) {
    constexpr std::array kCommands{"\\pgfpathmoveto", "\\pgfpathlineto", "\\pgfpathcurveto", ""};
    const QPainterPath path = marker.customPath();
    std::string outline = path.isEmpty() ? R"(\pgfpathcircle{\pgfpointorigin}{0.1pt})" : "";
    for (int index = 0; index < path.elementCount(); ++index) {
      const QPointF at = QPointF(path.elementAt(index)) * kPointsPerPixel;
      outline += fmt::format("{}{{\\pgfqpoint{{{:.2f}pt}}{{{:.2f}pt}}}}",
                             kCommands.at(path.elementAt(index).type), at.x(), -at.y());
    }
    outline += marker.brush().style() == Qt::NoBrush ? "\\pgfusepathqstroke" : "\\pgfusepathqfillstroke";
    add_once(outlines_, outline);
    const size_t number = index_of(outlines_, outline);
    add_once(definitions_, fmt::format("\\pgfdeclareplotmark{{mb{}}}{{{}}}\n", number, outline));
    return fmt::format(", mark=mb{}, mark options={{{}, {}}}", number, draw_with(marker.pen()),
                       fill_with(marker.brush()));
  }

  std::string options(const QCPAbstractPlottable* shown) {
    if (const auto* bars = dynamic_cast<const HatchedBars*>(shown)) {
      const std::string plain =
          "/pgfplots/area legend, " + draw_with(bars->pen()) + ", " + fill_with(bars->brush());
      const SeriesStyle& style = bars->style;
      return style.hatch.gap == 0 ? plain
                                  : fmt::format("{}, postaction={{pattern={}, pattern color={}}}", plain,
                                                style.hatch.tikz_pattern, name_of(style.hatch_colour));
    }
    const auto& graph = dynamic_cast<const QCPGraph&>(*shown);
    return (graph.pen().style() == Qt::NoPen ? "only marks" : draw_with(graph.pen())) +
           (graph.scatterStyle().isNone() ? "" : mark_with(graph.scatterStyle())) +
           (graph.scatterSkip() == 0 ? "" : fmt::format(", mark repeat={}", graph.scatterSkip() + 1));
  }

  std::string commands(const Panel& panel, QCPAbstractPlottable* shown) {
    const auto plot = [](const std::string& options, const std::string& points) {
      return points.empty()
                 ? ""
                 : fmt::format("\\addplot[{}, forget plot] coordinates {{{}}};\n", options, points);
    };
    std::string text;
    if (const auto* graph = dynamic_cast<QCPGraph*>(shown);
        graph != nullptr && graph->channelFillGraph() != nullptr) {
      const QColor colour = graph->brush().color();
      text =
          plot(fmt::format("draw=none, fill={}, fill opacity={:.2f}", name_of(colour.rgb()), colour.alphaF()),
               places(panel, *graph->data()) +
                   places(panel, std::views::reverse(*graph->channelFillGraph()->data())));
    } else if (graph != nullptr && (graph->pen().style() != Qt::NoPen || !graph->scatterStyle().isNone())) {
      text = plot(options(graph), places(panel, *graph->data()));
    } else if (const auto* bars = dynamic_cast<HatchedBars*>(shown); bars != nullptr && !panel.marks.lies) {
      text = plot(fmt::format("ybar, bar width={:.5f}, bar shift=0pt, {}", bars->width(), options(bars)),
                  places(panel, *bars->data()));
    } else if (bars != nullptr) {  // pgfplots stacks only plots that have the same keys
      for (const auto& [key, length] : *bars->data()) {
        const double base = bars->getStackedBaseValue(key, length >= 0);
        text += fmt::format("\\path[{}] {} rectangle {}; % {:.9g}\n", options(bars),
                            place(panel, key - bars->width() / 2, base),
                            place(panel, key + bars->width() / 2, base + length), length);
      }
    } else if (const auto* whiskers = dynamic_cast<QCPErrorBars*>(shown)) {
      for (int i = 0; i < whiskers->dataCount(); ++i) {
        const auto [low, high] = whiskers->dataValueRange(i);
        text += fmt::format("\\draw[{}, |-|] {} -- {};\n", name_of(whiskers->pen().color()),
                            place(panel, whiskers->dataMainKey(i), low),
                            place(panel, whiskers->dataMainKey(i), high));
      }
    } else if (const auto* map = dynamic_cast<QCPColorMap*>(shown)) {
      for (const Mark& cell : panel.marks.all()) {
        const double value = panel.figure.point_of(cell).y;
        text += fmt::format("\\fill[/pgfplots/color of colormap={:.0f}] {} rectangle {}; % {:.9g}\n",
                            1000 * share_of(*map->colorScale()->axis(), value),
                            place(panel, cell.key - 0.5, cell.value - 0.5),
                            place(panel, cell.key + 0.5, cell.value + 0.5), value);
      }
    }
    return text;
  }

  std::vector<std::string> definitions_;
  std::vector<std::string> outlines_;  // of the markers
};

std::string legend_position(const std::string& place) {
  return fmt::format("legend style={{draw=black!30, fill opacity=0.7, text opacity=1}}, legend pos={} {}",
                     place == "right" ? "outer north" : (place.starts_with("top") ? "north" : "south"),
                     place.ends_with("left") ? "west" : "east");
}

std::string caption_of(const ChartFigure& figure) {
  const QString usual = qt(figure.spec.edits.title.value_or(figure.data.title)) +
                        (figure.subtitle.isEmpty() ? "" : "; ") +
                        QString(figure.subtitle).replace(" · ", ", ") + '.';
  return tex_of(
      ((figure.caption.isEmpty() ? usual : figure.caption) + ' ' + figure.notes.join(' ')).simplified());
}

}  // namespace

// Each panel is a picture of its own, and so is a legend under them.
std::string to_pgfplots(const Sheet& sheet, bool is_wide) {
  const ChartFigure& figure = sheet.figure;
  const std::string& place = figure.spec.edits.legend;
  const size_t columns = sheet.grid->columnCount();
  const bool is_below = !sheet.keys.empty() && place == "below";
  Writer writer;
  std::string rows;
  ptrdiff_t points = 0;
  for (const Panel* panel : sheet.panels) {
    if (points += panel->marks.count(); points > kMostPoints) {
      throw InputError(fmt::format(
          "TeX cannot hold a chart of more than {} points. Keep it to fewer values, or export PDF",
          kMostPoints));
    }
    const bool has_legend =
        !sheet.keys.empty() && !is_below && panel->number == (place == "right" ? columns - 1 : 0);
    const auto* key = dynamic_cast<QCPColorScale*>(panel->layout()->elementAt(1));
    rows +=
        fmt::format(R"({}\begin{{tikzpicture}}[baseline]
\begin{{axis}}[mulbench, width={:.3f}\linewidth, height={:.0f}pt, title={{{}}},
{}{}{}{}]
{}{}\end{{axis}}
\end{{tikzpicture}}%
)",
                    panel->number > 0 && panel->number % columns == 0 ? "\\\\\n" : "",
                    1.0 * panel->width() / sheet.viewport().width(), panel->height() * kPointsPerPixel,
                    tex_of(figure.data.panels.empty() ? figure.title : panel->axis(QCPAxis::atTop)->label()),
                    axis_options('x', panel->x()), axis_options('y', panel->y()),
                    key != nullptr ? writer.colour_bar(*key) : "", has_legend ? legend_position(place) : "",
                    writer.contents(*panel), has_legend ? writer.legend(sheet) : "");
  }
  if (is_below) {
    rows += fmt::format(R"(\\
\begin{{tikzpicture}}
\begin{{axis}}[mulbench, hide axis, width=1pt, height=1pt, xmin=0, xmax=1, ymin=0, ymax=1, legend columns={}]
{}\end{{axis}}
\end{{tikzpicture}}%
)",
                        sheet.keys.front()->parentLegend()->columnCount(), writer.legend(sheet));
  }
  const std::string body =
      fmt::format(R"(\usetikzlibrary{{patterns}}
\begin{{{0}}}[!tp]
\centering\footnotesize
\pgfplotsset{{compat=1.14, mulbench/.style={{scale only axis, scaled ticks=false, axis line style={{draw=none}},
  tick style={{draw=none}}, major grid style={{black!12}}, ticklabel style={{align=center}}, xlabel style={{align=center}},
  ylabel style={{align=center}}, title style={{align=center}}, legend cell align=left,
  legend style={{draw=none, cells={{align=left}}, /tikz/every even column/.append style={{column sep=5pt}}}},
  clip mode=individual}}}}
{1}\sbox0{{\begin{{tabular}}{{@{{}}c@{{}}}}
{2}\end{{tabular}}}}
\ifdim\wd0>\linewidth\resizebox{{\linewidth}}{{!}}{{\usebox0}}\else\usebox0\fi
\caption{{{3}}}
\end{{{0}}}
)",
                  is_wide ? "figure*" : "figure", writer.definitions(), rows, caption_of(figure));
  return latex_opening("pgfplots") + "\\def\\mulbenchend{\\end{document}}\n\\begin{document}\n\\fi\n\n" +
         macros_for(body) + body + "\n\\mulbenchend\n";
}

}  // namespace mulbench::ui
