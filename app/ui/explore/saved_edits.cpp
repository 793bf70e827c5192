#include "app/ui/explore/saved_edits.h"

#include <QSettings>

#include "app/ui/widgets/text.h"
#include "engine/support/lists.h"

namespace mulbench::ui {

namespace {

QString run_key(const Run& run) {
  return "figures/" + qt(run.header.uuid) + '/';
}

// A title or a label is true of one quantity along one axis.
QString chart_key(const Run& run, const ChartSpec& spec) {
  const std::string subject = joined(
      {std::to_string(static_cast<int>(spec.kind)), spec.metric, spec.x_metric, joined(spec.parts, ","),
       spec.beside, spec.x_axis, spec.series_axis, run.study.arguments_for(spec.baseline), spec.claim},
      " ");
  return run_key(run) + qt(subject).toUtf8().toPercentEncoding();
}

}  // namespace

void save_edits(const Run& run, const ChartSpec& spec) {
  QSettings settings;
  settings.setValue(chart_key(run, spec), qt(to_text(spec.edits)));
  settings.setValue(run_key(run) + "last", qt(to_text(spec.edits.without_words())));
}

ChartEdits saved_edits(const Run& run, const ChartSpec& spec) {
  const QSettings settings;
  return edits_from_text(
      settings.value(chart_key(run, spec), settings.value(run_key(run) + "last")).toString().toStdString());
}

}  // namespace mulbench::ui
