#include "plugins/x25519/study.h"

#include <algorithm>
#include <cmath>

#include "engine/avr/firmware/multiplier.h"
#include "engine/cpu/host_function.h"
#include "engine/cpu/timed_point.h"
#include "engine/json.h"
#include "engine/plugin/input_checks.h"
#include "engine/plugin/openssl.h"
#include "plugins/x25519/checked_batch.h"
#include "plugins/x25519/own_code.h"

namespace mulbench::x25519 {
namespace {

constexpr size_t kSmallestAutomaticBatch = 8;  // so that no time rests on a single key
// Field products are so quick that a longer batch would time the memory instead.
constexpr size_t kLargestAutomaticBatch = 1 << 20;

constexpr int64_t kUsersInputs = 2048;

class BatchPoint : public cpu::TimedPoint {
 public:
  BatchPoint(const Point& point, std::unique_ptr<Implementation> implementation,
             std::unique_ptr<Implementation> field, const plugin::OpenOptions& options)
      : implementation_(std::move(implementation)),
        field_(std::move(field)),
        batch_(*implementation_, operation_at(point), options.seed),
        checks_(options, batch_.inputs_checked()),
        operation_(operation_at(point)),
        usual_inputs_(options.code ? kUsersInputs : usual_inputs(operation_)),
        seed_(options.seed),
        size_(plugin::integer_at(point, "batch")),
        threads_(plugin::integer_at(point, kThreadsAxis)),
        is_on_host_(includes(point, {{kTargetAxis, "cpu"}})) {}

  [[nodiscard]] Facts environment() const override {
    Facts facts = implementation_->environment();
    facts["oracle"] = openssl::version();
    return facts;
  }

  // The secret is the scalar, or a field product's first operand.
  Trial trial_on_secret(const DrawSecret& draw) override {
    if (!is_on_host_) {
      return nullptr;
    }
    std::vector<Input> inputs(implementation_->concurrency(), {{}, {9}});
    ignored_bit_ ^= 0x80U;
    for (Input& input : inputs) {
      input.second.back() = ignored_bit_;
      std::ranges::copy(draw(sizeof(Element)), input.first.begin());
    }
    return [this, inputs] {
      std::vector<Element> results(inputs.size());
      return implementation_->run(inputs, results).timing.seconds;
    };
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

  void check_before_timing() override {
    if (const std::unique_ptr<Implementation> field = std::move(field_)) {
      CheckedBatch products(*field, Operation::FieldMultiply, seed_);
      for (int64_t left = usual_inputs(Operation::FieldMultiply); left > 0;) {
        left -= products.check_more(left);
      }
    }
    batch_.check_before_timing();
    checks_.complete(usual_inputs_, [&](int64_t most) { return batch_.check_more(most); });
  }

  cpu::Timing run_checked(size_t operations) override {
    cost_ = batch_.run(static_cast<int64_t>(operations));
    cpu::Timing timing = cost_.timing;
    timing.seconds /= static_cast<double>(implementation_->chain());
    return timing;
  }

  // `seconds` are those of one link of each chain.
  void add_readings(std::vector<Reading>& readings, size_t operations, double seconds) override {
    const Origin origin = implementation_->timing_origin();
    const auto count = static_cast<double>(operations);
    if (const int64_t at_once = implementation_->in_flight(); at_once > 0) {
      // Teams that are not resident wait for the others, and each then does its own rounds.
      const auto teams = static_cast<double>(implementation_->concurrency());
      const double rounds =
          std::ceil(std::min(count, teams) / static_cast<double>(at_once)) * std::ceil(count / teams);
      readings.push_back({"latency", seconds / rounds, origin});
    }
    readings.insert(readings.end(),
                    {{"batch_time", cost_.timing.seconds, origin},
                     {"transfer_batch_time", cost_.timing.seconds + cost_.copying_seconds, origin},
                     {"operations", count * static_cast<double>(implementation_->chain()), Origin::Simulated},
                     checks_.reading()});
    readings.insert(readings.end(), cost_.other.begin(), cost_.other.end());
  }

  std::unique_ptr<Implementation> implementation_;
  std::unique_ptr<Implementation> field_;  // until it has been checked
  CheckedBatch batch_;
  plugin::InputChecks checks_;
  Operation operation_;
  int64_t usual_inputs_;
  uint64_t seed_;
  size_t size_;
  int64_t threads_;
  bool is_on_host_;
  uint8_t ignored_bit_ =
      0;  // of u. It changes with each trial, or a strategy could keep its set-up for the fixed secret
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
  std::unique_ptr<Implementation> implementation =
      options.code ? open_own(point, *options.code) : make_(point);
  if (!options.keep_directory.empty()) {
    implementation->keep(options.keep_directory);
  }
  // A ladder's values are as good as random, so it would never meet a rare carry in its field product.
  const bool has_field = holds({{kTargetAxis, {"cpu"}},
                                {"operation", {"scalar-multiply"}},
                                {kStrategyAxis, {"serial", "tuned", "tuned-batch"}}},
                               point);
  return std::make_unique<BatchPoint>(
      point, std::move(implementation),
      has_field ? make_(overridden(point, {{"operation", "field-multiply"}, {kThreadsAxis, 1}})) : nullptr,
      options);
}

Condition BatchTarget::inspect_code(const Point& /*point*/, const UserCode& code) {
  return avr::target_for_code(code, avr::chip_named(kAvrTarget),
                              [&] { const cpu::HostFunction built(code); });
}

Json BatchTarget::evaluate_with(const Point& point, const UserCode* code, const Json& input) {
  return evaluate(point, input, [&](const Input& operands) {
    std::unique_ptr<Implementation>& implementation =
        evaluators_[{point, code != nullptr ? code->hash + code->symbol : ""}];
    if (!implementation) {
      const Point whole = overridden({{kThreadsAxis, eval_threads_}}, point);
      implementation = code != nullptr ? open_own(whole, *code) : make_(whole);
    }
    Element result{};
    implementation->run_untimed({&operands, 1}, {&result, 1});
    return result;
  });
}

Json BatchTarget::eval(const Point& point, const Json& input) {
  return evaluate_with(point, nullptr, input);
}

Json BatchTarget::eval_code(const Point& point, const UserCode& code, const Json& input) {
  return evaluate_with(point, &code, input);
}

}  // namespace mulbench::x25519
