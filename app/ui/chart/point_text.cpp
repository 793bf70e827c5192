#include "app/ui/chart/point_text.h"

#include <QStringList>

#include "app/ui/widgets/text.h"
#include "engine/support/table.h"

namespace mulbench::ui {
namespace {

QString escaped(std::string_view text) {
  return qt(text).toHtmlEscaped();
}

QString amount(double value, const std::string& unit) {
  return "<b>" + escaped(format_number(value) + ' ' + unit).trimmed() + "</b>";
}

std::string source_of(const Run& run, const PointResult& result) {
  std::string source = "mulbench run " + std::to_string(run.header.id);
  for (const char* fact : {"simulator", "device", "source"}) {
    if (result.environment.contains(fact)) {
      source += ", " + result.environment.at(fact);
    }
  }
  return source;
}

}  // namespace

QString describe(const ChartData& data, const Mark& mark, std::span<const Run* const> runs) {
  const ChartSeries& series = data.series[mark.series];
  const ChartPoint& point = series.points[mark.point];
  QString value = amount(point.y, data.unit) + ", " + escaped(to_string(point.origin)) +
                  (point.disturbed ? ", disturbed" : "");
  if (point.confidence) {
    value += escaped(" (95%: " + format_number(point.confidence->low) + " to " +
                     format_number(point.confidence->high) + ')');
  }
  if (!data.x_unit.empty()) {
    value += ", against " + amount(point.x, data.x_unit);
  }
  QStringList lines{"<nobr><b>" + escaped(series.label) + "</b></nobr>", value};
  if (point.position && point.run < runs.size()) {
    const Run& run = *runs[point.run];
    const PointResult& result = run.points.at(*point.position);
    lines << escaped(run.study.arguments_for(result.point)) << escaped(source_of(run, result));
  } else {
    lines << escaped(point.where) << escaped(point.source);
  }
  return lines.join("<br>");
}

}  // namespace mulbench::ui
