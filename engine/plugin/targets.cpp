#include "engine/plugin/targets.h"

#include <algorithm>
#include <array>

#include "engine/json.h"
#include "engine/suggest.h"

namespace mulbench::plugin {
namespace {

class AbsentTarget : public Target {
 public:
  explicit AbsentTarget(BackEnd back_end) : back_end_(back_end) {}

  [[nodiscard]] std::vector<Requirement> requirements() const override { return {requirement_of(back_end_)}; }
  std::unique_ptr<OpenPoint> open(const Point& /*point*/, const OpenOptions& /*options*/) override {
    skip_without(back_end_);
  }
  Json eval(const Point& /*point*/, const Json& /*input*/) override { skip_without(back_end_); }

 private:
  BackEnd back_end_;
};

}  // namespace

std::unique_ptr<Target> absent_target(BackEnd back_end) {
  return std::make_unique<AbsentTarget>(back_end);
}

StudyDescription TabledStudy::describe() const {
  StudyDescription study = description_();
  Axis axis{kTargetAxis, "Target", "Where the code runs"};
  for (const TargetRow& row : targets_) {
    axis.choices.push_back({row.name, row.summary});
    const std::vector<Requirement> needs = row.target->requirements();
    if (axis.defaults.empty() && (needs.empty() || needs.front().found) && !row.target->is_emulated()) {
      axis.defaults = {row.name};
    }
    for (const Requirement& need : needs) {
      if (std::ranges::count(study.requirements, need.name, &Requirement::name) == 0) {
        study.requirements.push_back(need);
      }
    }
    if (row.timed) {
      (study.timed_when ? *study.timed_when : study.timed_when.emplace())[kTargetAxis].emplace_back(row.name);
    }
  }
  axis.defaults.resize(1, targets_.front().name);
  study.axes.insert(study.axes.begin(), axis);
  return with_labels(std::move(study), common_labels());
}

Target& TabledStudy::target_at(const Point& point) {
  const std::string& name = name_at(point, kTargetAxis);
  const auto row = std::ranges::find(targets_, name, &TargetRow::name);
  if (row == targets_.end()) {
    throw std::invalid_argument(unknown_name(kTargetAxis, name, names_of(targets_, &TargetRow::name)));
  }
  return *row->target;
}

const TargetRow* TabledStudy::only_row_for(const UserCode& code) const {
  const auto row = std::ranges::find(targets_, std::filesystem::path(code.file_name).extension().string(),
                                     &TargetRow::code_suffix);
  return row == targets_.end() || row->code_suffix.empty() ? nullptr : &*row;
}

Target& TabledStudy::target_for(const Point& point, const UserCode& code) {
  Target& target = target_at(point);
  const TargetRow& row = *std::ranges::find(targets_, name_at(point, kTargetAxis), &TargetRow::name);
  if (const TargetRow* own = only_row_for(code); own != nullptr && own != &row) {
    throw Skip(code.file_name + " is for target=" + own->name);
  }
  if (!row.code_suffix.empty() && only_row_for(code) == nullptr) {
    throw Skip("target=" + row.name + " takes a file that ends in " + row.code_suffix);
  }
  return target;
}

std::unique_ptr<OpenPoint> TabledStudy::open(const Point& point, const OpenOptions& options) {
  return (options.code ? target_for(point, *options.code) : target_at(point)).open(point, options);
}

Json TabledStudy::eval(const Point& point, const Json& input) {
  return target_at(point).eval(point, input);
}

Json TabledStudy::trace(const Point& point, const Json& input) {
  return tracer_ && lesson::is_request(input) ? lesson::answer(outline_(), tracer_, input)
                                              : target_at(point).trace(point, input);
}

Condition TabledStudy::inspect_code(const Point& point, const UserCode& code) {
  const TargetRow* own = only_row_for(code);
  if (own == nullptr) {
    return target_for(point, code).inspect_code(point, code);
  }
  Condition limits = own->target->inspect_code(overridden(point, {{kTargetAxis, own->name}}), code);
  limits[kTargetAxis] = {own->name};
  return limits;
}

Json TabledStudy::eval_code(const Point& point, const UserCode& code, const Json& input) {
  return target_for(point, code).eval_code(point, code, input);
}

std::map<std::string, std::string> TabledStudy::sketch(const Point& point, const OpenOptions& options) {
  return target_at(point).sketch(point, options);
}

Metric standard_metric(std::string_view name, std::string summary, bool headline) {
  constexpr std::array<std::array<const char*, 3>, 6> kMetrics{{{"time", "Time", "s"},
                                                                {"throughput", "Throughput", "1/s"},
                                                                {"latency", "Latency", "s"},
                                                                {"cycles", "Cycles", "cycles"},
                                                                {"flash", "Flash", "bytes"},
                                                                {"stack", "Stack", "bytes"}}};
  for (const auto& [known, label, unit] : kMetrics) {
    if (name == known) {
      return {known,    label,
              unit,     std::move(summary),
              headline, name == "throughput" ? Better::Higher : Better::Lower};
    }
  }
  throw std::invalid_argument(std::string(name) + " is not a standard metric");
}

}  // namespace mulbench::plugin
