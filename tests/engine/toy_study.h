// A small study that needs no plugin, and runs of it with made-up results.
#pragma once

#include "engine/run/run.h"

namespace mulbench::test {

inline StudyDescription toy_study() {
  StudyDescription study{.id = "toy", .title = "Toy", .size_axis = "bits"};
  study.axes = {
      {.name = "target", .choices = {{"small"}, {"large"}}, .defaults = {"small"}},
      {.name = "operation", .choices = {{"square"}, {"multiply"}}, .defaults = {"square"}},
      {.name = "strategy", .choices = {{"plain"}, {"blocked"}, {"fast"}}, .defaults = {"plain", "fast"}},
      {.name = "bits", .range = IntegerRange{32, 1024, 32}, .defaults = {64, 128}},
      {.name = "width",
       .range = IntegerRange{1, 1'000'000},
       .defaults = {4},
       .applies_when = {{"strategy", {"blocked"}}}}};
  study.metrics = {{"cycles", "Body cycles", "cycles"},
                   {"time", "Time", "s"},
                   {"rate", "Rate", "op/s", "", false, Better::Higher}};
  study.literature.papers = {{"toy2001", "Toy 2001", "A toy paper, 2001"}};
  return study;
}

inline Point toy_point(const std::string& strategy, int64_t bits) {
  return {{"target", "small"}, {"operation", "square"}, {"strategy", strategy}, {"bits", bits}};
}

inline Figure toy_figure(const Point& point, double cycles) {
  return {.paper = "toy2001", .source = "Table 2", .point = point, .metric = "cycles", .value = cycles};
}

inline Sweep toy_sweep(const std::vector<std::string>& arguments = {}) {
  Sweep sweep{"toy"};
  apply_arguments(toy_study(), arguments, sweep);
  return sweep;
}

// Every point is ok, and takes ten cycles a bit, or eight with the fast strategy.
inline Run finished_run(const std::vector<std::string>& arguments = {}) {
  Run run = plan_run(toy_study(), toy_sweep(arguments));
  for (PointResult& result : run.points) {
    const auto bits = static_cast<double>(std::get<int64_t>(result.point.at("bits")));
    const double cycles = bits * (result.point.at("strategy") == Value("fast") ? 8 : 10);
    result.status = Status::Ok;
    result.measurements = {{"cycles", cycles, Origin::Simulated, {cycles - 1, cycles}}};
  }
  return run;
}

}  // namespace mulbench::test
