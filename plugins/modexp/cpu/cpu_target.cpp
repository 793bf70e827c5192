#include <algorithm>

#include "engine/cpu/code_path.h"
#include "engine/cpu/timed_point.h"
#include "engine/plugin/input_checks.h"
#include "engine/plugin/openssl.h"
#include "mulbench_timed_build.h"
#include "plugins/modexp/counting.h"
#include "plugins/modexp/cpu/strategies.h"
#include "plugins/modexp/inputs.h"
#include "plugins/modexp/oracle.h"
#include "plugins/modexp/study.h"

namespace mulbench::modexp {
namespace {

// Enough that the branch predictor cannot learn them.
constexpr size_t kProblems = 8;
constexpr int64_t kUsualInputs = 512;

Prepared prepare(const Settings& settings, std::span<const Problem> problems) {
  const Problem& problem = problems.front();
  if (settings.code) {
    return prepare_own(*settings.code, problem);
  }
  if (settings.method() != nullptr) {
    return prepare_method(settings, problem);
  }
  if (settings.strategy == "tuned") {
    return prepare_tuned(settings, problem);
  }
  if (settings.strategy == "tuned-constant-time" || settings.strategy == "tuned-batch") {
    return prepare_constant_time(settings, problems);
  }
  if (settings.strategy == "openssl-pair") {
    return prepare_openssl_pair(problems);
  }
  return settings.strategy == "gmp" ? prepare_gmp(problem) : prepare_openssl(settings, problem);
}

class CpuPoint : public cpu::HostPoint {
 public:
  CpuPoint(const Settings& settings, const plugin::OpenOptions& options)
      : HostPoint(settings.threads, group_size(settings)),
        settings_(settings),
        group_(group_size(settings)),
        seed_(options.seed),
        random_(~seed_),
        checks_(options, kEdgeProblems),
        problems_(measured_problems(settings, seed_, kProblems)),
        calculations_(settings.threads),
        next_(settings.threads) {
    if (settings.code && !options.keep_directory.empty()) {
      keep_own(*settings.code, options.keep_directory);
    }
    if (settings.strategy == "openssl") {
      settings_.code_path = fastest_openssl_call(problems_.front());
    }
    std::ranges::transform(problems_, std::back_inserter(expected_), expected_answer);
    for (size_t first = 0; first < kProblems; first += group_) {
      for (auto& of_thread : calculations_) {
        Prepared prepared = prepare(settings_, std::span(problems_).subspan(first, group_));
        of_thread.push_back(std::move(prepared.calculation));
        environment_ = std::move(prepared.environment);
      }
    }
  }

  [[nodiscard]] Facts environment() const override {
    Facts facts = environment_;
    facts["oracle"] = openssl::version();
    return plugin::with_timed_build(facts, MULBENCH_TIMED_BUILD);
  }

  // The secret is the exponent, below its top bit.
  Trial trial_on_secret(const DrawSecret& draw) override {
    std::vector<Problem> problems(problems_.begin(), problems_.begin() + static_cast<ptrdiff_t>(group_));
    const auto top = static_cast<uint8_t>(1U << (settings_.exponent_bits - 1) % 8);
    for (Problem& problem : problems) {
      problem.exponent = draw(problem.exponent.size());
      problem.exponent.back() = (problem.exponent.back() & (top - 1U)) | top;
    }
    const std::shared_ptr<Calculation> calculation = prepare(settings_, problems).calculation;
    return [calculation] { return cpu::time_of([&] { calculation->run(); }).seconds; };
  }

 private:
  void check_all(std::span<const Problem> problems) {
    for (size_t first = 0; first < problems.size(); first += group_) {
      const std::vector<Bytes> answers =
          solve_on_cpu(settings_, problems.subspan(first, std::min(group_, problems.size() - first)));
      for (size_t place = 0; place < answers.size(); ++place) {
        check_answer(problems[first + place], answers[place]);
      }
    }
  }

  void check_before_timing() override {
    check_all(edge_problems(settings_, seed_));
    checks_.complete(kUsualInputs, [&](int64_t most) {
      std::vector<Problem> problems(std::min<size_t>(most, group_ == 1 ? 1 : 1 + random_() % group_));
      std::ranges::generate(problems, [&] { return carry_heavy_problem(settings_, random_); });
      check_all(problems);
      return std::ssize(problems);
    });
    Calculation& first = *calculations_[0][0];
    if (const std::optional<size_t> bytes = first.measure_scratch()) {
      check_answer(problems_[0], first.take_answer(0), expected_[0]);
      exact_ = scratch_readings(settings_, problems_[0], *bytes);
    }
    if (settings_.method() != nullptr) {
      std::ranges::copy(counted_readings(settings_, problems_[0]), std::back_inserter(exact_));
    }
  }

  // Every thread solves the next problems, going round the list.
  void compute(size_t thread, size_t count) override {
    for (size_t done = 0; done < count; done += group_) {
      calculations_[thread][(next_[thread] + done) % kProblems / group_]->run();
    }
  }

  void check(size_t thread, size_t count) override {
    for (size_t done = 0; done < std::min(count, kProblems); ++done) {
      const size_t index = (next_[thread] + done) % kProblems;
      check_answer(problems_[index], calculations_[thread][index / group_]->take_answer(index % group_),
                   expected_[index]);
    }
    next_[thread] += count;
  }

  void add_readings(std::vector<Reading>& readings, size_t /*operations*/, double /*seconds*/) override {
    readings.insert(readings.end(), exact_.begin(), exact_.end());
    readings.push_back(checks_.reading());
  }

  Settings settings_;
  size_t group_;  // problems in one calculation
  uint64_t seed_;
  plugin::Random random_;
  plugin::InputChecks checks_;
  std::vector<Problem> problems_;
  std::vector<Bytes> expected_;
  std::vector<std::vector<std::unique_ptr<Calculation>>> calculations_;  // by thread, then by group
  std::vector<size_t> next_;                                             // by thread
  Facts environment_;
  std::vector<Reading> exact_;
};

class CpuTarget : public SolvingTarget {
  [[nodiscard]] std::vector<Requirement> requirements() const override {
    std::vector<Requirement> requirements = cpu::code_path_requirements();
    requirements.insert(requirements.begin(),
                        {plugin::requirement_of(plugin::BackEnd::Cpu), gmp_requirement()});
    return requirements;
  }
  std::unique_ptr<plugin::OpenPoint> open(const Point& point, const plugin::OpenOptions& options) override {
    return std::make_unique<CpuPoint>(settings_at(point, options.code), options);
  }
  Bytes solve(const Settings& settings, const Problem& problem) override {
    return solve_on_cpu(settings, problem);
  }
};

}  // namespace

size_t group_size(const Settings& settings) {
  return settings.strategy == "tuned-batch" ? kProblems : (settings.strategy == "openssl-pair" ? 2 : 1);
}

std::vector<Bytes> answers_of(Calculation& calculation, size_t count) {
  calculation.run();
  std::vector<Bytes> answers;
  while (answers.size() < count) {
    answers.push_back(calculation.take_answer(answers.size()));
  }
  return answers;
}

std::vector<Bytes> solve_on_cpu(const Settings& settings, std::span<const Problem> problems) {
  return answers_of(*prepare(settings, problems).calculation, problems.size());
}

Bytes solve_on_cpu(const Settings& settings, const Problem& problem) {
  return solve_on_cpu(settings, std::span(&problem, 1)).front();
}

std::unique_ptr<plugin::Target> cpu_target() {
  return std::make_unique<CpuTarget>();
}

}  // namespace mulbench::modexp
