#include "plugins/rainbow/study.h"

#include <algorithm>
#include <chrono>

#include "engine/hex.h"
#include "engine/json.h"
#include "plugins/rainbow/chip/chip_machine.h"
#include "plugins/rainbow/cpu/cpu_machine.h"
#include "plugins/rainbow/lesson/lesson.h"
#include "plugins/rainbow/reference/hash.h"
#include "plugins/rainbow/reference/signer.h"
#include "plugins/rainbow/reference/verifier.h"

namespace mulbench::rainbow {
namespace {

bool is_on_chip(const Point& point) {
  return plugin::name_at(point, "target") == kChip;
}

size_t flash_limit_at(const Point& point) {
  return plugin::integer_at(point, "flash_kb") * 1024;
}

Facts with_oracle(Facts facts) {
  facts["oracle"] = oracle_version();
  return facts;
}

class ChipPoint : public plugin::OpenPoint {
 public:
  ChipPoint(const Point& point, const plugin::OpenOptions& options)
      : workload_(variant_at(point), options.seed, inputs_for(variant_at(point).strategy)),
        machine_(variant_at(point), workload_.pieces(), flash_limit_at(point)) {
    if (!options.keep_directory.empty()) {
      machine_.keep(options.keep_directory);
    }
  }

  [[nodiscard]] int input_count() const override { return static_cast<int>(workload_.jobs().size()); }
  [[nodiscard]] Facts environment() const override { return with_oracle(machine_.environment()); }

  std::vector<Reading> sample(int index) override {
    Job job = workload_.jobs().at(index);
    machine_.run(job);
    workload_.check(index, job);
    if (index == 0) {
      first_path_ = machine_.cost().path;
    }
    std::vector<Reading> readings = machine_.readings();
    readings.push_back(
        {"input_dependent", machine_.cost().path != first_path_ ? 1.0 : 0.0, Origin::Simulated});
    return readings;
  }

 private:
  // The paper's strategies take up to two seconds each to simulate.
  static size_t inputs_for(Strategy strategy) { return strategy == Strategy::Tuned ? 8 : 2; }

  Workload workload_;
  ChipMachine machine_;
  uint64_t first_path_ = 0;
};

class TimedPoint : public plugin::OpenPoint {
 public:
  TimedPoint(const Point& point, int64_t seed)
      : workload_(variant_at(point), seed, kInputs),
        machine_(cpu_machine(variant_at(point), workload_.pieces())) {}

  [[nodiscard]] int input_count() const override { return 1; }
  [[nodiscard]] Facts environment() const override { return with_oracle(machine_->environment()); }

  std::vector<Reading> sample(int /*index*/) override {
    using Clock = std::chrono::steady_clock;
    constexpr std::chrono::microseconds kLongEnough{500};
    Job warm_up = workload_.jobs().back();  // other points have had the caches since the last sample
    machine_->run(warm_up);
    std::chrono::duration<double> spent{};
    size_t operations = 0;
    for (; spent < kLongEnough; operations += kInputs) {
      std::vector<Job> jobs = workload_.jobs();
      const Clock::time_point start = Clock::now();
      for (Job& job : jobs) {
        machine_->run(job);
      }
      spent += Clock::now() - start;
      for (size_t index = 0; index < jobs.size(); ++index) {
        workload_.check(index, jobs[index]);
      }
    }
    const double seconds = spent.count() / static_cast<double>(operations);
    return {{"time", seconds}, {"throughput", 1 / seconds}};
  }

 private:
  static constexpr size_t kInputs = 16;  // too many for a branch predictor to learn

  Workload workload_;
  std::unique_ptr<Machine> machine_;
};

Json steps_of(const Attempt& attempt) {
  Json systems = Json::array();
  for (const LayerSystem& system : attempt.systems) {
    std::vector<std::string> rows(system.rows.size());
    std::ranges::transform(system.rows, rows.begin(), hex_of_bytes);
    systems.push_back({{"rows", rows}, {"singular", system.oil.empty()}, {"oil", hex_of_bytes(system.oil)}});
  }
  return {{"salt", hex_of_bytes(attempt.salt)},
          {"vinegar", hex_of_bytes(attempt.vinegar)},
          {"target", hex_of_bytes(attempt.target)},
          {"central_target", hex_of_bytes(attempt.central_target)},
          {"systems", systems}};
}

}  // namespace

std::unique_ptr<plugin::OpenPoint> RainbowStudy::open(const Point& point,
                                                      const plugin::OpenOptions& options) {
  if (is_on_chip(point)) {
    return std::make_unique<ChipPoint>(point, options);
  }
  return std::make_unique<TimedPoint>(point, options.seed);
}

void RainbowStudy::load(const Point& point, const Bytes& key) {
  if (loaded_.machine && loaded_.point == point && loaded_.key == key) {
    return;
  }
  const Variant variant = variant_at(point);
  Loaded next{point, key};
  if (variant.signs) {
    require_length("key_seed", key, kSeedBytes);
    next.keys = std::make_unique<KeyPair>(variant.parameters, key);
  }
  const Pieces pieces =
      variant.signs ? signing_pieces(variant, next.keys->secret) : verifying_pieces(variant, key);
  next.machine = is_on_chip(point) ? std::make_unique<ChipMachine>(variant, pieces, flash_limit_at(point))
                                   : cpu_machine(variant, pieces);
  loaded_ = std::move(next);
}

Job RainbowStudy::run_checked(const Point& point, const Json& input) {
  const Variant variant = variant_at(point);
  const auto field = [&](const char* name) { return plugin::operand_in(input, name, bytes_from_hex); };
  load(point, field(variant.signs ? "key_seed" : "public_key"));
  const size_t length = variant.parameters.signature_bytes();
  Job job{field("message"), variant.signs ? Bytes(length) : field("signature")};
  require_length("signature", job.signature, length);
  loaded_.machine->run(job);
  if (variant.signs) {
    check_signature(*loaded_.keys, job);
  } else {
    check_verdict(variant.parameters, loaded_.key, job);
  }
  return job;
}

Json RainbowStudy::output_of(const Job& done) const {
  if (!loaded_.keys) {
    return {{"valid", done.succeeded}};
  }
  return {{"signature", hex_of_bytes(done.signature)},
          {"public_key", hex_of_bytes(loaded_.keys->public_key)}};
}

Json RainbowStudy::eval(const Point& point, const Json& input) {
  return output_of(run_checked(point, input));
}

// The steps are those of the plain code, whose answer the strategy has just given too.
Json RainbowStudy::trace(const Point& point, const Json& input) {
  if (lesson::is_request(input)) {
    return lesson::answer(lesson_outline(), trace_lesson, input);
  }
  const Job job = run_checked(point, input);
  const Parameters parameters = variant_at(point).parameters;
  Json output = output_of(job);
  if (loaded_.keys) {
    for (const Attempt& attempt : sign(loaded_.keys->secret, job.message).attempts) {
      output["attempts"].push_back(steps_of(attempt));
    }
  } else {
    const ByteView signature = job.signature;
    output["target"] = hex_of_bytes(target_of(parameters, job.message, signature.last(kSaltBytes)));
    output["public_map"] =
        hex_of_bytes(public_map(parameters, loaded_.key, signature.first(parameters.variables())));
  }
  return output;
}

}  // namespace mulbench::rainbow
