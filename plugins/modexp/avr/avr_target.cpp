#include "plugins/modexp/avr/avr_target.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "engine/avr/findings.h"
#include "engine/avr/readings.h"
#include "engine/files.h"
#include "engine/plugin/input_checks.h"
#include "engine/plugin/openssl.h"
#include "plugins/modexp/avr/job.h"
#include "plugins/modexp/counting.h"
#include "plugins/modexp/inputs.h"
#include "plugins/modexp/oracle.h"
#include "plugins/modexp/study.h"

namespace mulbench::modexp {
namespace {

AvrJob job_for(const Settings& settings, const Problem& problem) {
  if (settings.method() != nullptr) {
    return method_job(settings, problem);
  }
  if (settings.strategy != "tuned") {
    throw plugin::Skip(fmt::format("{} does not run on atmega128; use target=cpu", settings.strategy));
  }
  return tuned_job(settings, problem);
}

// A long power takes seconds to simulate, so it gets fewer inputs.
size_t input_count_for(const Settings& settings) {
  const size_t work = settings.bits * settings.bits * settings.exponent_bits;
  return work <= 256 * 256 * 160 ? 3 : work <= 512 * 512 * 512 ? 2 : 1;
}

// Without the gaps between them, which take no flash.
Bytes segments_of(const avr::Image& image) {
  Bytes flash;
  for (const avr::Segment& segment : image.flash) {
    flash.insert(flash.end(), segment.bytes.begin(), segment.bytes.end());
  }
  return flash;
}

class SimulatedPoint : public plugin::OpenPoint {
 public:
  SimulatedPoint(const Settings& settings, const plugin::OpenOptions& options)
      : settings_(settings),
        seed_(options.seed),
        problems_(measured_problems(settings, seed_, input_count_for(settings))),
        first_job_(job_for(settings, problems_.front())),
        random_(~seed_),
        checks_(options, std::ssize(problems_) + kEdgeProblems),
        findings_(options.keep_directory) {
    // `eval` falls back on barrett, whose figures are not tuned's.
    if (settings.method() == nullptr && !is_odd(problems_.front().modulus)) {
      throw plugin::Skip("tuned needs an odd modulus on an AVR; use strategy=barrett");
    }
    require_room(first_job_);
    if (first_job_.firmware) {
      map_ = first_job_.firmware->map;
      findings_.remarks.add(first_job_.firmware->note);
    } else {
      map_.add_firmware(first_job_.elf);
    }
    if (const std::filesystem::path& folder = options.keep_directory; !folder.empty()) {
      first_job_.firmware
          ? first_job_.firmware->keep(folder)
          : write_file(folder / "firmware.elf", std::string(first_job_.elf.begin(), first_job_.elf.end()));
    }
  }

  [[nodiscard]] int input_count() const override { return static_cast<int>(problems_.size()); }

  [[nodiscard]] Facts environment() const override {
    Facts facts = avr::facts_of(segments_of(first_job_.image), openssl::version(), MULBENCH_AVR_COMPILER);
    facts.merge(first_job_.firmware ? Facts(first_job_.firmware->facts) : Facts());
    return facts;
  }

  [[nodiscard]] plugin::Remarks remarks() const override { return findings_.remarks; }

  std::vector<Reading> sample(int index) override {
    if (index == 0) {
      check_deeply();
    }
    const Problem& problem = problems_.at(index);
    const AvrJob job = job_for(settings_, problem);
    const AvrOutcome outcome =
        run_job(job, seed_ + index,
                {.leaks = index == 0 ? &leaks_ : nullptr, .counts = findings_.counts_for_next_input()});
    check_answer(problem, outcome.answer);
    const avr::Chip& chip = avr::chip_named(kChip);
    std::vector<Reading> readings =
        avr::readings_of(chip, outcome.profile.cycles, segments_of(job.image).size(), outcome.profile.stack);
    avr::add_time(readings, chip, outcome.profile.cycles);
    std::ranges::copy(scratch_readings(settings_, problem, outcome.scratch_bytes),
                      std::back_inserter(readings));
    if (settings_.method() != nullptr) {
      std::ranges::copy(counted_readings(settings_, problem), std::back_inserter(readings));
    }
    if (index + 1 == input_count()) {
      readings.push_back(checks_.reading());
      std::ranges::copy(findings_.conclude(map_, avr::flash_of(job.image), &leaks_),
                        std::back_inserter(readings));
    }
    return readings;
  }

 private:
  void check_deeply() {
    const auto check = [&](const Problem& problem) {
      check_answer(problem, solve_on_avr(settings_, problem));
    };
    if (!std::exchange(has_checked_edges_, true)) {
      if (first_job_.firmware) {
        first_job_.firmware->check_kernels(seed_);
      }
      std::ranges::for_each(edge_problems(settings_, seed_), check);
    }
    checks_.complete(settings_.bits <= 512 ? 24 : 12, [&](int64_t /*most*/) {
      check(carry_heavy_problem(settings_, random_));
      return 1;
    });
  }

  Settings settings_;
  uint64_t seed_;
  std::vector<Problem> problems_;
  AvrJob first_job_;
  plugin::Random random_;
  plugin::InputChecks checks_;
  bool has_checked_edges_ = false;
  avr::CodeMap map_;
  avr::LeakTracker leaks_{avr::chip_named(kChip)};
  avr::Findings findings_;
};

class AvrTarget : public SolvingTarget {
  [[nodiscard]] std::vector<Requirement> requirements() const override {
    return {avr::simulator_requirement()};
  }
  std::unique_ptr<plugin::OpenPoint> open(const Point& point, const plugin::OpenOptions& options) override {
    return open_avr(settings_at(point, options.code), options);
  }
  Bytes solve(const Settings& settings, const Problem& problem) override {
    return solve_on_avr(settings, problem);
  }
};

}  // namespace

std::unique_ptr<plugin::Target> avr_target() {
  return std::make_unique<AvrTarget>();
}

std::unique_ptr<plugin::OpenPoint> open_avr(const Settings& settings, const plugin::OpenOptions& options) {
  return std::make_unique<SimulatedPoint>(settings, options);
}

Bytes solve_on_avr(const Settings& settings, const Problem& problem) {
  return run_job(job_for(settings, problem), 0).answer;
}

}  // namespace mulbench::modexp
