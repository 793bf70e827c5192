// A study whose targets are a table: a new one is a folder and a row.
#pragma once

#include "engine/lesson/protocol.h"
#include "engine/plugin/back_ends.h"
#include "engine/plugin/labels.h"
#include "engine/plugin/study.h"

namespace mulbench::plugin {

struct TargetRow {
  std::string name;
  std::string summary;
  std::shared_ptr<Target> target;  // rows may share one
  bool timed = false;              // otherwise its figures are exact counts
  std::string code_suffix = {};    // of files that are for this target alone, which takes no others
};

// Stands in for a target whose back end is not built. It skips every point, and says how to get the back end.
std::unique_ptr<Target> absent_target(BackEnd back_end);

// Passes each request to the target that its point names.
class TabledStudy : public Study {
 public:
  // The study's own, after a `target` axis whose default is the first that can run here, and with the
  // targets' requirements and `timed_when`.
  [[nodiscard]] StudyDescription describe() const final;
  std::unique_ptr<OpenPoint> open(const Point& point, const OpenOptions& options) final;
  nlohmann::json eval(const Point& point, const nlohmann::json& input) final;
  nlohmann::json trace(const Point& point, const nlohmann::json& input) final;
  Condition inspect_code(const Point& point, const UserCode& code) final;
  nlohmann::json eval_code(const Point& point, const UserCode& code, const nlohmann::json& input) final;
  std::map<std::string, std::string> sketch(const Point& point, const OpenOptions& options) final;

 protected:
  TabledStudy(std::function<StudyDescription()> description, std::vector<TargetRow> targets,
              std::function<lesson::Outline()> outline = nullptr, lesson::Tracer tracer = nullptr)
      : description_(std::move(description)),
        targets_(std::move(targets)),
        outline_(std::move(outline)),
        tracer_(std::move(tracer)) {}

 private:
  // Throws for a name that the table lacks.
  Target& target_at(const Point& point);
  // The same, which also throws Skip if the code is for another target.
  Target& target_for(const Point& point, const UserCode& code);
  [[nodiscard]] const TargetRow* only_row_for(const UserCode& code) const;

  std::function<StudyDescription()> description_;
  std::vector<TargetRow> targets_;
  std::function<lesson::Outline()> outline_;
  lesson::Tracer tracer_;
};

// A metric that means the same in every study: time, throughput, latency, cycles, flash or stack.
Metric standard_metric(std::string_view name, std::string summary, bool headline = false);

}  // namespace mulbench::plugin
