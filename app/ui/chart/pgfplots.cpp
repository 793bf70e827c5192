#include "app/ui/chart/pgfplots.h"

#include <algorithm>

#include <fmt/format.h>

#include "app/ui/chart/page.h"
#include "app/ui/chart/pgf_plot.h"
#include "engine/errors.h"
#include "engine/report/latex_text.h"

namespace mulbench::ui {

namespace {

constexpr size_t kMostPoints = 3000;

std::string axis_options(char name, const Scale& scale) {
  return fmt::format(R"(  {0}mode={1}, {0}min={2}, {0}max={3}, {0}majorgrids={4}, {0}label={{{5}}},
  {6},
)",
                     name, scale.logarithmic ? "log" : "normal", scale.low, scale.high, scale.has_grid,
                     tex_of(scale.label), tick_options(name, scale));
}

std::string legend_entries(const ChartFigure& figure, const Page& page, PgfPlot& plot) {
  const std::vector<SeriesStyle> styles =
      styles_of(figure.data, figure.keys, figure.kind->sample, figure.look);
  std::string entries;
  for (int key = 0; key < std::ssize(styles); ++key) {
    entries += fmt::format("\\addlegendimage{{{}}}\n\\addlegendentry{{{}}}\n",
                           plot.sample(figure.kind->sample, styles[key]), tex_of(page.key_labels[key]));
  }
  return entries;
}

std::string legend_options(const ChartFigure& figure, const Page& page) {
  const std::string& place = figure.spec.edits.legend;
  if (page.has_legend_inside()) {
    return fmt::format("legend pos={} {}", place.starts_with("top") ? "north" : "south",
                       place.ends_with("left") ? "west" : "east");
  }
  if (place == "right") {
    return "legend pos=outer north east";
  }
  return fmt::format("legend columns={}",
                     (std::ssize(figure.keys) + page.legend_for(0).rows - 1) / page.legend_for(0).rows);
}

std::string caption_of(const ChartFigure& figure) {
  QStringList sentences{figure.caption};
  if (figure.caption.isEmpty()) {
    sentences = {QString::fromStdString(figure.spec.edits.title.value_or(figure.data.title)) +
                 (figure.subtitle.isEmpty() ? "" : "; ") + QString(figure.subtitle).replace(" · ", ", ") +
                 '.'};
  }
  return tex_of((sentences + figure.notes).join(' ').simplified());
}

}  // namespace

// Each panel is a picture of its own, and so is a legend under them.
std::string to_pgfplots(const ChartFigure& figure, int width, bool is_wide) {
  const Page page(figure, width);
  const bool is_beside = figure.spec.edits.legend == "right" && !figure.keys.empty();
  const bool is_below = !is_beside && !page.has_legend_inside();
  const int for_plots = width - (is_beside ? page.legend_for(0).size.width() : 0);
  const int columns = figure.columns(for_plots);
  PgfPlot plot;
  std::string rows;
  size_t points = 0;
  for (size_t panel = 0; panel < figure.panels.size(); ++panel) {
    if (points += figure.panels[panel].count(); points > kMostPoints) {
      throw InputError(fmt::format(
          "TeX cannot hold a chart of more than {} points. Keep it to fewer values, or export PDF",
          kMostPoints));
    }
    const Frame frame = figure.fit(panel, figure.zoom(),
                                   QSizeF(for_plots, figure.least_panel_height(width) * columns) / columns);
    plot.start(frame);
    figure.draw(panel, frame, plot);
    const bool has_legend = !is_below && !figure.keys.empty() && panel == (is_beside ? columns - 1U : 0);
    const QString title =
        figure.data.panels.empty() ? figure.title : QString::fromStdString(figure.data.panels[panel]);
    rows += fmt::format(R"({}\begin{{tikzpicture}}[baseline]
\begin{{axis}}[mulbench, width={:.3f}\linewidth, height={:.0f}pt, title={{{}}},
{}{}  y dir={}, {}{}{}]
{}{}\end{{axis}}
\end{{tikzpicture}}%
)",
                        panel > 0 && panel % columns == 0 ? "\\\\\n" : "",
                        (frame.area.width() - plot.room_for_key()) / width,
                        frame.area.height() * kPointsPerPixel, tex_of(title), axis_options('x', frame.x),
                        axis_options('y', frame.y), frame.downwards ? "reverse" : "normal",
                        frame.x.slanted ? "xticklabel style={rotate=35, anchor=north east}, " : "",
                        plot.options(), has_legend ? legend_options(figure, page) : "", plot.plots(),
                        has_legend ? legend_entries(figure, page, plot) : "");
  }
  if (is_below && !figure.keys.empty()) {
    rows += fmt::format(R"(\\
\begin{{tikzpicture}}
\begin{{axis}}[mulbench, hide axis, width=1pt, height=1pt, xmin=0, xmax=1, ymin=0, ymax=1, {}]
{}\end{{axis}}
\end{{tikzpicture}}%
)",
                        legend_options(figure, page), legend_entries(figure, page, plot));
  }
  const std::string body =
      fmt::format(R"(\usetikzlibrary{{patterns}}
\begin{{{0}}}[!tp]
\centering\footnotesize
\pgfplotsset{{compat=1.14, mulbench/.style={{scale only axis, scaled ticks=false, axis line style={{draw=none}},
  tick style={{draw=none}}, major grid style={{black!12}}, ticklabel style={{align=center}}, xlabel style={{align=center}},
  ylabel style={{align=center}}, legend cell align=left, legend style={{draw=none, cells={{align=left}}}}, clip mode=individual}}}}
{1}\sbox0{{\begin{{tabular}}{{@{{}}c@{{}}}}
{2}\end{{tabular}}}}
\ifdim\wd0>\linewidth\resizebox{{\linewidth}}{{!}}{{\usebox0}}\else\usebox0\fi
\caption{{{3}}}
\end{{{0}}}
)",
                  is_wide ? "figure*" : "figure", plot.definitions(), rows, caption_of(figure));
  return latex_opening("pgfplots") + "\\def\\mulbenchend{\\end{document}}\n\\begin{document}\n\\fi\n\n" +
         macros_for(body) + body + "\n\\mulbenchend\n";
}

}  // namespace mulbench::ui
