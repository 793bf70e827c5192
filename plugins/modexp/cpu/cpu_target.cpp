#include "plugins/modexp/cpu/cpu_target.h"

#include <cmath>
#include <system_error>

#include <fmt/core.h>

#include "engine/cpu/team.h"
#include "mulbench_timed_build.h"
#include "plugins/modexp/counting.h"
#include "plugins/modexp/cpu/strategies.h"
#include "plugins/modexp/inputs.h"
#include "plugins/modexp/oracle.h"

namespace mulbench::modexp {
namespace {

// Enough that the branch predictor cannot learn them.
constexpr size_t kProblems = 8;
// One thread's sample is short, so that most are not interrupted. Several threads need longer to start
// evenly.
constexpr double kSampleSeconds = 0.001;
constexpr double kTeamSampleSeconds = 0.01;

Prepared prepare(const Settings& settings, const Problem& problem) {
  if (settings.method() != nullptr) {
    return prepare_method(settings, problem);
  }
  if (settings.strategy == "tuned") {
    return prepare_tuned(settings, problem);
  }
  return settings.strategy == "gmp" ? prepare_gmp(problem) : prepare_openssl(settings, problem);
}

class TimedPoint : public plugin::OpenPoint {
 public:
  TimedPoint(const Settings& settings, uint64_t seed)
      : settings_(settings),
        seed_(seed),
        problems_(measured_problems(settings, seed, kProblems)),
        calculations_(settings.threads),
        team_(settings.threads) {
    if (settings.strategy == "openssl") {
      settings_.code_path = fastest_openssl_call(problems_.front());
    }
    for (const Problem& problem : problems_) {
      for (auto& of_thread : calculations_) {
        Prepared prepared = prepare(settings_, problem);
        of_thread.push_back(std::move(prepared.calculation));
        environment_ = std::move(prepared.environment);
      }
      expected_.push_back(expected_answer(problem));
    }
  }

  [[nodiscard]] int input_count() const override { return 1; }

  [[nodiscard]] Facts environment() const override {
    Facts facts = environment_;
    facts["oracle"] = oracle_version();
    return plugin::with_timed_build(facts, MULBENCH_TIMED_BUILD);
  }

  std::vector<Reading> sample(int /*index*/) override {
    if (rounds_ == 0) {
      check_and_count();
      const double seconds = std::min(run_checked(1), run_checked(1));
      const double wanted = team_.size() == 1 ? kSampleSeconds : kTeamSampleSeconds;
      rounds_ = static_cast<size_t>(std::ceil(wanted / std::max(seconds, 1e-7)));
    }
    const double time = run_checked(rounds_) / static_cast<double>(rounds_ * team_.size());
    std::vector<Reading> readings{{"time", time}, {"throughput", 1 / time}};
    readings.insert(readings.end(), exact_.begin(), exact_.end());
    return readings;
  }

 private:
  void check_and_count() {
    for (const Problem& problem : edge_problems(settings_, seed_)) {
      check_answer(problem, solve_on_cpu(settings_, problem));
    }
    Calculation& first = *calculations_[0][0];
    if (const std::optional<size_t> bytes = first.measure_scratch()) {
      check_answer(problems_[0], first.take_answer(), expected_[0]);
      exact_ = scratch_readings(settings_, problems_[0], *bytes);
    }
    if (settings_.method() != nullptr) {
      std::ranges::copy(counted_readings(settings_, problems_[0]), std::back_inserter(exact_));
    }
  }

  // Every thread solves the next `rounds` problems, going round the list. Returns the seconds.
  double run_checked(size_t rounds) {
    const double seconds = team_.run(team_.size(), 1, [&](cpu::Share thread) {
      for (size_t round = 0; round < rounds; ++round) {
        calculations_[thread.begin][(next_ + round) % kProblems]->run();
      }
    });
    for (const auto& of_thread : calculations_) {
      for (size_t round = 0; round < std::min(rounds, kProblems); ++round) {
        const size_t index = (next_ + round) % kProblems;
        check_answer(problems_[index], of_thread[index]->take_answer(), expected_[index]);
      }
    }
    next_ += rounds;
    return seconds;
  }

  Settings settings_;
  uint64_t seed_;
  std::vector<Problem> problems_;
  std::vector<Bytes> expected_;
  std::vector<std::vector<std::unique_ptr<Calculation>>> calculations_;  // by thread, then by problem
  cpu::Team team_;
  Facts environment_;
  std::vector<Reading> exact_;
  size_t rounds_ = 0;  // in a sample; 0 until it has been chosen
  size_t next_ = 0;
};

}  // namespace

std::unique_ptr<plugin::OpenPoint> open_cpu(const Settings& settings, uint64_t seed) {
  try {
    return std::make_unique<TimedPoint>(settings, seed);
  } catch (const std::system_error& error) {
    throw plugin::Skip(
        fmt::format("could not start {} threads ({}); use fewer", settings.threads, error.what()));
  }
}

Bytes solve_on_cpu(const Settings& settings, const Problem& problem) {
  const std::unique_ptr<Calculation> calculation = prepare(settings, problem).calculation;
  calculation->run();
  return calculation->take_answer();
}

std::vector<Requirement> cpu_requirements() {
  std::vector<Requirement> requirements = tuned_requirements();
  requirements.insert(requirements.begin(), gmp_requirement());
  return requirements;
}

}  // namespace mulbench::modexp
