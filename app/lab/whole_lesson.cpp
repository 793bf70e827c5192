#include "app/lab/whole_lesson.h"

#include "engine/client/catalog.h"
#include "engine/json.h"
#include "engine/runner/batches.h"

namespace mulbench {

lesson::MeasuredChart measure_chart(const WorkerFactory& workers, const std::string& study,
                                    const lesson::ChartToMeasure& wanted, const std::stop_token& stop) {
  try {
    const StudyDescription description = load_catalog(workers, study).study(study);
    Sweep sweep{study};
    apply_arguments(description, wanted.sweep, sweep);
    if (!wanted.name.empty()) {
      sweep.axes.merge(Condition(description.chart(wanted.name).sweep));
    }
    Run run = plan_run(description, sweep);
    Batches batches = pending_batches(run);
    batches.exact.insert(batches.exact.end(), batches.timed.begin(), batches.timed.end());
    WorkerClient worker(workers);
    for (const Batch& batch : batches.exact) {
      const std::vector<PointResult> results =
          results_in(worker.ask(measure_request(run, batch), kDefaultTimeLimit, stop), batch.size());
      for (size_t index = 0; index < batch.size(); ++index) {
        run.points[batch[index]] = results[index];
      }
    }
    if (run.tally().ok == 0) {
      return {.wanted = wanted, .excuse = "This chart cannot be measured here: " + run.points.at(0).detail};
    }
    const ChartSpec spec =
        wanted.name.empty() ? default_chart(run) : chart_of(run, description.chart(wanted.name));
    return {wanted, build_chart(run, spec), spec, ""};
  } catch (const std::runtime_error& error) {
    return {.wanted = wanted, .excuse = std::string("This chart could not be measured: ") + error.what()};
  }
}

std::vector<lesson::Show> load_chapters(const WorkerFactory& workers, const std::string& study,
                                        const lesson::Selection& selection, bool whole,
                                        const std::stop_token& stop) {
  WorkerClient worker(workers);
  const lesson::Channel channel = lesson::channel_to(worker, study, stop);
  const lesson::Outline outline = lesson::ask_outline(channel);
  std::vector<lesson::Show> shows;
  for (const lesson::Chapter& chapter : outline.chapters) {
    lesson::Selection usual = lesson::usual_selection(chapter);
    usual.base = selection.base;
    if (whole || chapter.name == selection.chapter) {
      shows.push_back(
          lesson::load_show(channel, outline, chapter.name == selection.chapter ? selection : usual));
    }
  }
  for (lesson::Show& show : shows) {
    for (lesson::MeasuredChart& chart : show.charts) {
      chart = measure_chart(workers, study, chart.wanted, stop);
    }
  }
  return shows;
}

}  // namespace mulbench
