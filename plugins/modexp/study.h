#pragma once

#include "engine/plugin/study.h"

namespace mulbench::modexp {

class ModexpStudy : public plugin::Study {
 public:
  [[nodiscard]] StudyDescription describe() const override;
  std::unique_ptr<plugin::OpenPoint> open(const Point& point, const plugin::OpenOptions& options) override;
  nlohmann::json eval(const Point& point, const nlohmann::json& input) override;
  nlohmann::json trace(const Point& point, const nlohmann::json& input) override;
};

}  // namespace mulbench::modexp
