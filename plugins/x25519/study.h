// X25519 on GPUs and on the host, after a thesis on Curve25519 ECDH on a GTX 1050 Ti.
#pragma once

#include "plugins/x25519/implementation.h"

namespace mulbench::x25519 {

class AvrProgram;

class X25519Study : public plugin::Study {
 public:
  [[nodiscard]] StudyDescription describe() const override;
  std::unique_ptr<plugin::OpenPoint> open(const Point& point, const plugin::OpenOptions& options) override;
  nlohmann::json eval(const Point& point, const nlohmann::json& input) override;
  nlohmann::json trace(const Point& point, const nlohmann::json& input) override;

 private:
  // eval() gets many lines for one point, and building a kernel takes seconds.
  std::map<Point, std::unique_ptr<Implementation>> evaluators_;
  std::map<Point, std::shared_ptr<AvrProgram>> programs_;
};

}  // namespace mulbench::x25519
