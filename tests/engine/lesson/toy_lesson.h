// A study that multiplies two bytes by shifting and adding, with a lesson that uses every kind of view.
#pragma once

#include "engine/plugin/study.h"

namespace mulbench::lesson::test {

class ToyStudy : public plugin::Study {
 public:
  [[nodiscard]] StudyDescription describe() const override;
  std::unique_ptr<plugin::OpenPoint> open(const Point& point, const plugin::OpenOptions& options) override;
  nlohmann::json eval(const Point& point, const nlohmann::json& input) override;
  nlohmann::json trace(const Point& point, const nlohmann::json& input) override;
};

}  // namespace mulbench::lesson::test
