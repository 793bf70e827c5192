#include "plugins/x25519/study.h"

#include <algorithm>
#include <cmath>

#include "engine/cpu/timed_point.h"
#include "engine/json.h"
#include "engine/plugin/openssl.h"
#include "plugins/x25519/checked_batch.h"

namespace mulbench::x25519 {
namespace {

constexpr size_t kSmallestAutomaticBatch = 8;  // so that no time rests on a single key
// Field products are so quick that a longer batch would time the memory instead.
constexpr size_t kLargestAutomaticBatch = 1 << 20;

class BatchPoint : public cpu::TimedPoint {
 public:
  BatchPoint(const Point& point, std::unique_ptr<Implementation> implementation, int64_t seed)
      : implementation_(std::move(implementation)),
        batch_(*implementation_, operation_at(point), seed),
        size_(plugin::integer_at(point, "batch")),
        threads_(plugin::integer_at(point, kThreadsAxis)) {}

  [[nodiscard]] Facts environment() const override {
    Facts facts = implementation_->environment();
    facts["oracle"] = openssl::version();
    return facts;
  }

 private:
  // A whole number of rounds of the implementation's threads, unless the point names a size.
  [[nodiscard]] cpu::Batching batching() const override {
    size_t least = std::min(implementation_->concurrency(), kMaxBatch);
    while (least < kSmallestAutomaticBatch) {
      least *= 2;
    }
    return {size_ > 0 ? size_ : least, size_ > 0 ? size_ : kLargestAutomaticBatch, threads_ > 1,
            implementation_->timing_origin()};
  }

  void check_before_timing() override { batch_.check_before_timing(); }

  cpu::Timing run_checked(size_t operations) override {
    cost_ = batch_.run(static_cast<int64_t>(operations));
    return cost_.timing;
  }

  void add_readings(std::vector<Reading>& readings, size_t operations, double seconds) override {
    const Origin origin = implementation_->timing_origin();
    const double rounds =
        std::ceil(static_cast<double>(operations) / static_cast<double>(implementation_->concurrency()));
    readings.insert(readings.end(), {{"latency", seconds / rounds, origin},
                                     {"batch_time", seconds, origin},
                                     {"transfer_batch_time", seconds + cost_.copying_seconds, origin},
                                     {"operations", static_cast<double>(operations), Origin::Simulated}});
    readings.insert(readings.end(), cost_.other.begin(), cost_.other.end());
  }

  std::unique_ptr<Implementation> implementation_;
  CheckedBatch batch_;
  size_t size_;
  int64_t threads_;
  BatchCost cost_;
};

}  // namespace

Json evaluate(const Point& point, const Json& input, const std::function<Element(const Input&)>& multiply) {
  const Notation notation = notation_of(operation_at(point));
  const Input operands{plugin::operand_in(input, notation.first, notation.parse),
                       plugin::operand_in(input, notation.second, notation.parse)};
  const Element result = multiply(operands);
  check_result(operation_at(point), operands, result);
  return {{"result", notation.format(result)}};
}

std::unique_ptr<plugin::OpenPoint> BatchTarget::open(const Point& point, const plugin::OpenOptions& options) {
  std::unique_ptr<Implementation> implementation = make_(point);
  if (!options.keep_directory.empty()) {
    implementation->keep(options.keep_directory);
  }
  return std::make_unique<BatchPoint>(point, std::move(implementation), options.seed);
}

Json BatchTarget::eval(const Point& point, const Json& input) {
  return evaluate(point, input, [&](const Input& operands) {
    std::unique_ptr<Implementation>& implementation = evaluators_[point];
    if (!implementation) {
      implementation = make_(overridden({{kThreadsAxis, eval_threads_}}, point));
    }
    Element result{};
    implementation->run({&operands, 1}, {&result, 1});
    return result;
  });
}

}  // namespace mulbench::x25519
