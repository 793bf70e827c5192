#include "plugins/x25519/study.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/json.h"
#include "engine/lesson/protocol.h"
#include "plugins/x25519/avr/avr_target.h"
#include "plugins/x25519/checked_batch.h"
#include "plugins/x25519/cpu/cpu_target.h"
#include "plugins/x25519/gpu/gpu_target.h"
#include "plugins/x25519/lesson/lesson.h"
#include "plugins/x25519/oracle.h"

namespace mulbench::x25519 {
namespace {

bool is_on_host(const Point& point) {
  return plugin::name_at(point, "target") == "cpu";
}

bool is_on_avr(const Point& point) {
  return plugin::name_at(point, "target") == kAvrTarget;
}

Operation operation_at(const Point& point) {
  return plugin::name_at(point, "operation") == "scalar-multiply" ? Operation::ScalarMultiply
                                                                  : Operation::FieldMultiply;
}

std::unique_ptr<Implementation> implementation_at(const Point& point) {
  return is_on_host(point) ? open_cpu(point) : open_gpu(point);
}

class TimedPoint : public plugin::OpenPoint {
 public:
  TimedPoint(const Point& point, const plugin::OpenOptions& options)
      : point_(point),
        implementation_(implementation_at(point)),
        batch_(*implementation_, operation_at(point), options.seed),
        size_(plugin::integer_at(point, "batch")) {
    if (!options.keep_directory.empty()) {
      implementation_->keep(options.keep_directory);
    }
  }

  [[nodiscard]] int input_count() const override { return 1; }

  [[nodiscard]] Facts environment() const override {
    Facts facts = implementation_->environment();
    facts["oracle"] = oracle_version();
    if (!is_on_host(point_)) {
      facts.merge(compiled_environment(point_));
    }
    return facts;
  }

  std::vector<Reading> sample(int index) override {
    if (index == 0) {
      batch_.check_before_timing();
    }
    if (size_ == 0) {
      size_ = batch_.size_to_time();
    }
    const BatchCost cost = batch_.run(size_);
    const Origin origin = implementation_->timing_origin();
    const auto operations = static_cast<double>(size_);
    const int64_t rounds = (size_ + implementation_->concurrency() - 1) / implementation_->concurrency();
    std::vector<Reading> readings{{"throughput", operations / cost.seconds, origin},
                                  {"time", cost.seconds / operations, origin},
                                  {"latency", cost.seconds / static_cast<double>(rounds), origin},
                                  {"batch_time", cost.seconds, origin},
                                  {"operations", operations, Origin::Simulated}};
    readings.insert(readings.end(), cost.other.begin(), cost.other.end());
    if (is_on_host(point_)) {
      readings.push_back({"transfer_batch_time", cost.seconds, origin});  // the host has nothing to transfer
    } else {
      std::ranges::copy(compiled_metrics(point_), std::back_inserter(readings));
    }
    return readings;
  }

 private:
  Point point_;
  std::unique_ptr<Implementation> implementation_;
  CheckedBatch batch_;
  int64_t size_;  // 0 until it has been chosen
};

}  // namespace

std::unique_ptr<plugin::OpenPoint> X25519Study::open(const Point& point, const plugin::OpenOptions& options) {
  if (is_on_avr(point)) {
    return open_avr(point, operation_at(point), options);
  }
  if (!is_on_host(point) && !options.keep_directory.empty()) {
    keep_compiled(point, options.keep_directory);  // first, since the PTX needs no device
  }
  return std::make_unique<TimedPoint>(point, options);
}

Json X25519Study::eval(const Point& point, const Json& input) {
  const Operation operation = operation_at(point);
  const Notation notation = notation_of(operation);
  const Input operands{plugin::operand_in(input, notation.first, notation.parse),
                       plugin::operand_in(input, notation.second, notation.parse)};
  if (is_on_avr(point)) {
    std::shared_ptr<AvrProgram>& program = programs_[point];
    program = program ? program : std::make_shared<AvrProgram>(point, operation, 0);
    return {{"result", notation.format(program->run_checked(operands).first)}};
  }
  std::unique_ptr<Implementation>& implementation = evaluators_[point];
  if (!implementation) {
    constexpr int64_t kOneWarp = 32;  // enough lanes for any strategy
    implementation = implementation_at(overridden({{"threads", is_on_host(point) ? 1 : kOneWarp}}, point));
  }
  Element result{};
  implementation->run({&operands, 1}, {&result, 1});
  check_result(operation, operands, result);
  return {{"result", notation.format(result)}};
}

Json X25519Study::trace(const Point& /*point*/, const Json& input) {
  return lesson::answer(lesson_outline(), trace_lesson, input);
}

}  // namespace mulbench::x25519
