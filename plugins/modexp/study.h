// Modular exponentiation in small memory.
#pragma once

#include "engine/plugin/targets.h"
#include "plugins/modexp/settings.h"

namespace mulbench::modexp {

class ModexpStudy : public plugin::TabledStudy {
 public:
  ModexpStudy();
};

// Reads a line's problem, and checks the answer that the target gives.
class SolvingTarget : public plugin::Target {
 public:
  nlohmann::json eval(const Point& point, const nlohmann::json& input) final;
  nlohmann::json eval_code(const Point& point, const UserCode& code, const nlohmann::json& input) final;
  Condition inspect_code(const Point& point, const UserCode& code) override;
  nlohmann::json trace(const Point& point, const nlohmann::json& input) final;

 protected:
  virtual Bytes solve(const Settings& settings, const Problem& problem) = 0;

 private:
  nlohmann::json evaluate(const Settings& settings, const nlohmann::json& input);
};

std::unique_ptr<plugin::Target> avr_target();
std::unique_ptr<plugin::Target> cpu_target();

lesson::Outline lesson_outline();
lesson::Trace trace_lesson(const lesson::Request& request);

}  // namespace mulbench::modexp
