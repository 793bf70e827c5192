// X25519 on GPUs and on the host, after a thesis on Curve25519 ECDH on a GTX 1050 Ti.
#pragma once

#include "engine/plugin/targets.h"
#include "plugins/x25519/implementation.h"

namespace mulbench::x25519 {

class X25519Study : public plugin::TabledStudy {
 public:
  X25519Study();
};

inline constexpr const char* kAvrTarget = "atmega2560";

// Reads a line's operands, and gives what `multiply` makes of them.
nlohmann::json evaluate(const Point& point, const nlohmann::json& input,
                        const std::function<Element(const Input&)>& multiply);

// A target that runs batches, and is timed.
class BatchTarget : public plugin::Target {
 public:
  std::unique_ptr<plugin::OpenPoint> open(const Point& point, const plugin::OpenOptions& options) override;
  Condition inspect_code(const Point& point, const UserCode& code) override;
  nlohmann::json eval(const Point& point, const nlohmann::json& input) final;
  nlohmann::json eval_code(const Point& point, const UserCode& code, const nlohmann::json& input) final;

 protected:
  using Maker = std::unique_ptr<Implementation> (*)(const Point&);

  // `eval_threads` are enough for any of its strategies to do one operation.
  BatchTarget(Maker make, int64_t eval_threads) : make_(make), eval_threads_(eval_threads) {}

 private:
  nlohmann::json evaluate_with(const Point& point, const UserCode* code, const nlohmann::json& input);

  Maker make_;
  int64_t eval_threads_;
  // eval() gets many lines for one point, and building a kernel takes seconds.
  std::map<std::pair<Point, std::string>, std::unique_ptr<Implementation>> evaluators_;
};

std::unique_ptr<plugin::Target> avr_target();
std::unique_ptr<plugin::Target> cpu_target();
std::unique_ptr<plugin::Target> gpu_target(const std::string& name);
bool opencl_has_a_gpu();

lesson::Outline lesson_outline();
lesson::Trace trace_lesson(const lesson::Request& request);

}  // namespace mulbench::x25519
