#include "engine/chart/across_studies.h"

#include "engine/chart/baseline.h"
#include "engine/chart/chart_words.h"
#include "engine/support/lists.h"

namespace mulbench {
namespace {

class AcrossBuilder {
 public:
  AcrossBuilder(const RunIndex& index, const ChartSpec& spec)
      : index_(index), spec_(spec), metric_(index.study().metric(spec.metric)) {}

  ChartData build() {
    chart_.title = metric_.label + " across studies";
    chart_.subtitle = direction_of(metric_);
    chart_.y_label = label_with_unit(metric_);
    chart_.unit = metric_.unit;
    chart_.x_is_numeric = false;
    chart_.across_studies = true;
    const std::vector<uint32_t> rows = rows_within(index_, spec_.only);
    for (size_t run = 0; run < index_.runs().size(); ++run) {
      const auto first = std::ranges::lower_bound(rows, index_.row_of({run, 0}));
      collect(run, {first, std::ranges::lower_bound(rows, index_.row_of({run + 1, 0}))});
    }
    if (count_ > kMostBars) {
      chart_.notes.push_back(too_many_bars(count_));
    }
    if (!spec_.baseline.empty()) {
      divide_by_first_baseline();
    }
    for (const Bar& bar : bars_) {
      add_bar(bar);
    }
    if (std::ranges::any_of(bars_, [](const Bar& bar) { return bar.entry.origin == Origin::Emulated; })) {
      chart_.notes.emplace_back(kEmulatedNote);
    }
    return std::move(chart_);
  }

 private:
  struct Bar {
    std::string name;
    ChartEntry entry;
  };

  // A bar is named by its target, its strategy and what varies in the run. The run's note has the rest.
  void collect(size_t number, std::span<const uint32_t> rows) {
    const Run& run = *index_.runs()[number];
    const std::string heading = fmt::format("Run {}, {}", run.header.id, run.study.id);
    const auto metric = std::ranges::find(run.study.metrics, metric_.name, &Metric::name);
    if (metric != run.study.metrics.end() && metric->unit != metric_.unit) {
      chart_.notes.push_back(
          fmt::format("{}: not shown, since its {} is in {}.", heading, metric_.name, metric->unit));
      return;
    }
    std::vector<const Axis*> naming;
    std::vector<std::string> facts;
    for (const Axis& axis : run.study.axes) {
      const AxisColumn& column = index_.columns()[index_.axis_number(axis.name)];
      const std::vector<Code> taken = column.taken_in(rows);
      if (taken.size() > 1 || axis.name == kStrategyAxis || &axis == &run.study.axes.front()) {
        naming.push_back(&axis);
      } else if (taken.size() == 1 && axis.applies_when.empty()) {
        facts.push_back(value_label(run.study, axis, column.value(taken.front())));
      }
    }
    const size_t count_before = count_;
    for (const uint32_t row : rows) {
      const PointResult& result = index_.result_at(row);
      const Measurement* found = result.find(metric_.name);
      if (found != nullptr && ++count_ <= kMostBars) {
        const SeriesKind kind = found->origin == Origin::Imported ? SeriesKind::Imported : SeriesKind::Ours;
        bars_.push_back({name_of(row, naming),
                         {row,
                          0,
                          kind,
                          found->origin,
                          true,
                          found->value,
                          found->confidence,
                          {},
                          result.is_disturbed(*found)}});
        if (kind == SeriesKind::Imported && !imported_source(result).empty()) {
          add_once(facts, "from " + imported_source(result));
        }
      }
    }
    if (count_ == count_before) {
      chart_.notes.push_back(fmt::format("{}: no point has {}.", heading, metric_.name));
    } else if (!facts.empty()) {
      chart_.notes.push_back(fmt::format("{}: {}.", heading, joined(facts, ", ")));
    }
  }

  [[nodiscard]] std::string name_of(uint32_t row, const std::vector<const Axis*>& axes) const {
    std::vector<std::string> parts;
    for (const Axis* axis : axes) {
      const AxisColumn& column = index_.columns()[index_.axis_number(axis->name)];
      if (column.codes[row] != kAbsent) {
        parts.push_back(value_label(index_.runs()[index_.place_of(row).run]->study, *axis,
                                    column.value(column.codes[row])));
      }
    }
    return joined(parts, ", ");
  }

  // The studies share no other axes to match points by, so one bar serves for all.
  void divide_by_first_baseline() {
    const auto baseline = std::ranges::find_if(bars_, [this](const Bar& bar) {
      const Run& run = *index_.runs()[index_.place_of(bar.entry.row).run];
      return bar.entry.y != 0 &&
             includes(overridden(index_.result_at(bar.entry.row).point, {{kRunAxis, run.header.id}}),
                      spec_.baseline);
    });
    if (baseline == bars_.end()) {
      chart_.notes.push_back(fmt::format("Points not shown: {} with no baseline.", bars_.size()));
      bars_.clear();
      return;
    }
    chart_.unit = "times";
    chart_.y_label = fmt::format("{}, relative to {} ({})", metric_.label, baseline->name,
                                 to_string(baseline->entry.origin));
    const ChartEntry divisor = baseline->entry;
    for (Bar& bar : bars_) {
      divide(bar.entry, divisor);
    }
  }

  void add_bar(const Bar& bar) {
    const ChartEntry& entry = bar.entry;
    const PointPlace place = index_.place_of(entry.row);
    const std::string& study = index_.runs()[place.run]->study.id;
    const std::string credit = fmt::format(" ({})", to_string(entry.origin));
    const size_t number =
        std::ranges::find(chart_.series, study + credit, &ChartSeries::name) - chart_.series.begin();
    if (number == chart_.series.size()) {
      chart_.series
          .emplace_back(series_called(study, number, spec_, credit, index_.runs()[place.run]->study.title))
          .kind = entry.kind;
    }
    ChartSeries& series = chart_.series[number];
    if (!series.hidden) {
      series.points.push_back({.x = static_cast<double>(chart_.x_values.size()),
                               .x_index = chart_.x_values.size(),
                               .y = entry.y,
                               .confidence = entry.confidence,
                               .origin = entry.origin,
                               .position = place.position,
                               .run = place.run,
                               .disturbed = entry.disturbed});
      chart_.x_values.emplace_back(fmt::format("{} ({})", bar.name, to_string(entry.origin)));
    }
  }

  const RunIndex& index_;
  const ChartSpec& spec_;
  const Metric& metric_;
  std::vector<Bar> bars_;
  size_t count_ = 0;
  ChartData chart_;
};

}  // namespace

std::string too_many_bars(size_t count) {
  return fmt::format("Only the first {} of {} bars are shown. Keep the chart to fewer points.", kMostBars,
                     count);
}

ChartData build_across_studies(const RunIndex& index, const ChartSpec& spec) {
  return AcrossBuilder(index, spec).build();
}

}  // namespace mulbench
