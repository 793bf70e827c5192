// Modular multipliers for elliptic curves in RTL, after Choe and Shin (2020).
#pragma once

#include "engine/plugin/study.h"
#include "plugins/modmul/core.h"

namespace mulbench::modmul {

inline constexpr const char* kYosysRemedy = "install the package yosys";

class ModmulStudy : public plugin::Study {
 public:
  [[nodiscard]] StudyDescription describe() const override;
  std::unique_ptr<plugin::OpenPoint> open(const Point& point, const plugin::OpenOptions& options) override;
  nlohmann::json eval(const Point& point, const nlohmann::json& input) override;
  nlohmann::json trace(const Point& point, const nlohmann::json& input) override;

 private:
  class Evaluator;

  // eval() gets many lines for one point, and a core skips its set-up while the modulus stays the same.
  std::map<Point, std::shared_ptr<Evaluator>> evaluators_;
};

}  // namespace mulbench::modmul
