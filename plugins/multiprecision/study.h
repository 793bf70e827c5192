// Multiprecision multiplication and squaring on 8-bit AVR, after Kim, Park and Lee (2009).
#pragma once

#include "engine/plugin/study.h"

namespace mulbench::multiprecision {

inline constexpr int kBitStep = 32;
inline constexpr int kMaxBits = 1024;

class OwnPoint;

class MultiprecisionStudy : public plugin::Study {
 public:
  [[nodiscard]] StudyDescription describe() const override;
  std::unique_ptr<plugin::OpenPoint> open(const Point& point, const plugin::OpenOptions& options) override;
  nlohmann::json eval(const Point& point, const nlohmann::json& input) override;
  nlohmann::json trace(const Point& point, const nlohmann::json& input) override;
  Condition inspect_code(const Point& point, const UserCode& code) override;
  nlohmann::json eval_code(const Point& point, const UserCode& code, const nlohmann::json& input) override;
  std::map<std::string, std::string> sketch(const Point& point, const plugin::OpenOptions& options) override;

 private:
  class KernelPoint;
  struct Request;
  Request prepare(Point point, const nlohmann::json& input);

  // eval() gets many lines for one point, and generating a kernel takes far longer than running it.
  std::map<Point, std::shared_ptr<KernelPoint>> evaluators_;
  std::map<Point, std::shared_ptr<OwnPoint>> own_evaluators_;
  UserCode evaluated_code_;  // that of own_evaluators_
};

}  // namespace mulbench::multiprecision
