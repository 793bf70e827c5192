#include "app/ui/chart/pgf_plot.h"

#include <algorithm>

#include <fmt/format.h>

#include "engine/report/latex_text.h"
#include "engine/support/lists.h"

namespace mulbench::ui {

namespace {

std::string path_commands(const QPainterPath& path) {
  const auto point = [&](int index) {
    return fmt::format("{{\\pgfqpoint{{{:.2f}pt}}{{{:.2f}pt}}}}", path.elementAt(index).x * kPointsPerPixel,
                       -path.elementAt(index).y * kPointsPerPixel);
  };
  std::string commands;
  for (int index = 0; index < path.elementCount(); ++index) {
    constexpr std::array kCommands{"\\pgfpathmoveto", "\\pgfpathlineto", "\\pgfpathcurveto", ""};
    commands += kCommands.at(path.elementAt(index).type) + point(index);
  }
  return path.isEmpty() ? "\\pgfpathcircle{\\pgfpointorigin}{0.1pt}" : commands;
}

const char* pattern_of(const Hatch& hatch) {
  if (hatch.rising || hatch.falling) {
    return hatch.rising && hatch.falling ? (hatch.gap < 5 ? "crosshatch dots" : "crosshatch")
           : hatch.gap < 4               ? (hatch.rising ? "dots" : "bricks")
           : hatch.rising                ? "north east lines"
                                         : "north west lines";
  }
  return hatch.level && hatch.upright ? "grid" : (hatch.level ? "horizontal lines" : "vertical lines");
}

}  // namespace

std::string tex_of(const QString& text) {
  std::vector<std::string> lines;
  for (const QString& line : text.split('\n')) {
    lines.push_back(latex_escaped(line.toStdString()));
  }
  return joined(lines, "\\\\");
}

std::string tick_options(char name, const Scale& scale) {
  std::vector<std::string> places;
  std::vector<std::string> labels;
  for (const auto& [at, label] : scale.ticks) {
    places.push_back(fmt::format("{:.9g}", at));
    labels.push_back('{' + tex_of(label) + '}');
  }
  // The last comma keeps the braces of a single label.
  return places.empty() ? fmt::format("{}tick=\\empty", name)
                        : fmt::format("{0}tick={{{1}}}, {0}ticklabels={{{2},}}", name, joined(places, ","),
                                      joined(labels, ","));
}

void PgfPlot::start(const Frame& frame) {
  frame_ = &frame;
  plots_.clear();
  labels_.clear();
  options_.clear();
  row_ends_.clear();
}

// A label may reach outside the plot, and nothing else may.
std::string PgfPlot::plots() const {
  return "\\begin{scope}\n\\clip (rel axis cs:0,0) rectangle (rel axis cs:1,1);\n" + plots_ +
         "\\end{scope}\n" + labels_;
}

std::string PgfPlot::definitions() const {
  std::string text;
  for (size_t number = 0; number < colours_.size(); ++number) {
    text += fmt::format("\\definecolor{{mb{}}}{{HTML}}{{{:06X}}}\n", number, colours_[number] & RGB_MASK);
  }
  for (size_t number = 0; number < markers_.size(); ++number) {
    text += fmt::format("\\pgfdeclareplotmark{{mb{}}}{{{}}}\n", number, markers_[number]);
  }
  return text;
}

std::string PgfPlot::colour_name(const QColor& colour) {
  add_once(colours_, colour.rgb());
  return fmt::format("mb{}", index_of(colours_, colour.rgb())) +
         (colour.alpha() == 255 ? "" : fmt::format("!{:.0f}", 100 * colour.alphaF()));
}

std::string PgfPlot::pen_options(const QPen& pen) {
  if (pen.style() == Qt::NoPen) {
    return "draw=none";
  }
  const double width = pen.widthF() * kPointsPerPixel;
  std::string dashes;
  for (qsizetype dash = 0; dash < pen.dashPattern().size(); ++dash) {
    dashes += fmt::format("{} {:.1f}pt ", dash % 2 == 0 ? "on" : "off", pen.dashPattern()[dash] * width);
  }
  return fmt::format("draw={}, line width={:.2f}pt, {}", colour_name(pen.color()), width,
                     dashes.empty() ? "solid" : "dash pattern=" + dashes);
}

std::string PgfPlot::fill_options(const QBrush& brush) {
  return "fill=" + (brush.style() == Qt::NoBrush ? "none" : colour_name(brush.color()));
}

std::string PgfPlot::marker_options(const SeriesStyle& style) {
  const bool is_hollow = style.marker_fill.style() == Qt::NoBrush;
  const std::string marker =
      path_commands(style.marker) + (is_hollow ? "\\pgfusepathqstroke" : "\\pgfusepathqfillstroke");
  add_once(markers_, marker);
  return fmt::format("mark=mb{}, mark options={{{}, {}}}", index_of(markers_, marker),
                     pen_options(style.marker_outline), fill_options(style.marker_fill));
}

std::string PgfPlot::bar_options(const SeriesStyle& style) {
  const std::string plain = pen_options(style.bar_outline) + ", " + fill_options(style.bar_fill);
  return style.hatch.gap == 0 ? plain
                              : fmt::format("{}, postaction={{pattern={}, pattern color={}}}", plain,
                                            pattern_of(style.hatch), colour_name(style.hatch_colour));
}

std::string PgfPlot::sample(Sample sample, const SeriesStyle& style) {
  if (sample == Sample::Bar) {
    return "area legend, " + bar_options(style);
  }
  const bool has_line = sample == Sample::Line && style.line.style() != Qt::NoPen;
  return (has_line ? pen_options(style.line) : "only marks") + ", " + marker_options(style);
}

// TeX's lengths end at 16,384 points, so what a zoom puts far outside the plot is brought nearer.
std::string PgfPlot::place(double x, double y) const {
  const auto near = [](double at, const Scale& scale) {
    return std::clamp(at, scale.at_share(-10), scale.at_share(10));
  };
  return fmt::format("({:.9g},{:.9g})", near(x, frame_->x), near(y, frame_->y));
}

void PgfPlot::add_plot(const std::string& options, const Curve& points, const std::string& name) {
  if (points.empty()) {
    return;
  }
  plots_ += (name.empty() ? "" : "% " + latex_escaped(name) + '\n') +
            fmt::format("\\addplot[forget plot, {}] coordinates {{", options);
  for (size_t number = 0; number < points.size(); ++number) {
    plots_ += (number % 6 == 0 ? "\n  " : " ") + place(points[number].first, points[number].second);
  }
  plots_ += "};\n";
}

void PgfPlot::line(const Curve& curve, const QPen& pen, const std::string& name) {
  add_plot(pen_options(pen), curve, name);
}

void PgfPlot::markers(const Curve& points, const SeriesStyle& style, const std::string& name) {
  add_plot("only marks, " + marker_options(style), points, name);
}

void PgfPlot::band(const Curve& low, const Curve& high, const QColor& colour) {
  Curve outline = low;
  outline.insert(outline.end(), high.rbegin(), high.rend());
  add_plot(fmt::format("draw=none, fill={}, fill opacity={:.2f}", colour_name(colour.rgb()), colour.alphaF()),
           outline, "95% interval");
}

// pgfplots stacks only plots that have the same keys, so the parts of a row are rectangles.
void PgfPlot::bars(std::span<const Bar> bars, double width, const SeriesStyle& style,
                   const std::string& name) {
  Curve tops;
  for (const auto& [key, length] : bars) {
    if (!frame_->downwards) {
      tops.emplace_back(key, length);
      continue;
    }
    double& end = length < 0 ? row_ends_[key].low : row_ends_[key].high;
    plots_ += fmt::format("\\path[{}] {} rectangle {}; % {}: {:.9g}\n", bar_options(style),
                          place(end, key - width / 2), place(end + length, key + width / 2),
                          latex_escaped(name), length);
    end += length;
  }
  add_plot(fmt::format("ybar, bar width={:.5f}, bar shift=0pt, {}", width, bar_options(style)), tops, name);
}

void PgfPlot::whiskers(std::span<const Whisker> whiskers, const QColor& colour) {
  const auto end = [this](double key, double value) {
    return frame_->downwards ? place(value, key) : place(key, value);
  };
  for (const auto& [key, value, interval] : whiskers) {
    plots_ += fmt::format("\\draw[{}, |-|] {} -- {};\n", colour_name(colour), end(key, interval.low),
                          end(key, interval.high));
  }
}

void PgfPlot::cells(std::span<const HeatCell> cells, const Scale& shades, std::span<const QRgb> colours) {
  std::string stops;
  for (const QRgb colour : colours) {
    stops += fmt::format("color=({}) ", colour_name(colour));
  }
  Scale shares = shades;
  for (Tick& tick : shares.ticks) {
    tick.at = shades.share_of(tick.at);
  }
  options_ = fmt::format(
      "\n  colormap={{mulbench}}{{{}}}, point meta min=0, point meta max=1, colorbar,\n  colorbar "
      "style={{width=6pt, ylabel={{{}}}, {}}}",
      stops, tex_of(shades.label), tick_options('y', shares));
  for (const auto& [x, y, value] : cells) {
    if (frame_->x.shows(x) && frame_->y.shows(y)) {
      plots_ +=
          fmt::format("\\fill[/pgfplots/color of colormap={:.0f}] {} rectangle {}; % {:.9g}\n",
                      1000 * shades.share_of(value), place(x - 0.5, y - 0.5), place(x + 0.5, y + 0.5), value);
    }
  }
}

void PgfPlot::label(const Label& label) {
  const Qt::Alignment side = label.anchor;
  std::vector<std::string> anchor{
      side.testFlag(Qt::AlignTop) ? "north" : (side.testFlag(Qt::AlignBottom) ? "south" : ""),
      side.testFlag(Qt::AlignLeft) ? "west" : (side.testFlag(Qt::AlignRight) ? "east" : "")};
  std::erase(anchor, "");
  labels_ += fmt::format(
      "\\node[font=\\scriptsize, text={}, anchor={}, rotate={}, inner sep={:.1f}pt, {}] at {} {{{}}};\n",
      colour_name(label.colour), anchor.empty() ? "center" : joined(anchor, " "), label.upright ? 90 : 0,
      label.gap * kPointsPerPixel, fill_options(label.backdrop.isValid() ? QBrush(label.backdrop) : QBrush()),
      place(label.at.x(), label.at.y()), tex_of(label.text.simplified()));
}

}  // namespace mulbench::ui
