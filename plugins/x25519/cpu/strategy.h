// What differs between the strategies of the `cpu` target. Threads and timing are common to them.
#pragma once

#include "engine/cpu/team.h"
#include "engine/cpu/timing_facts.h"
#include "plugins/x25519/cpu/inversion.h"
#include "plugins/x25519/cpu/kernels.h"

namespace mulbench::x25519 {

class CpuStrategy {
 public:
  virtual ~CpuStrategy() = default;

  // Set-up that is not timed. It sees a slice of the batch, which compute() then works on.
  virtual void prepare(std::span<const Input> /*inputs*/) {}
  // The timed part. Threads call it at once, each with its own share of the same slice.
  virtual void compute(std::span<const Input> inputs, std::span<Element> results, cpu::Share share) const = 0;
  // Exact counts for one operation, as a mean over `inputs`.
  [[nodiscard]] virtual std::vector<Reading> count(std::span<const Input> /*inputs*/) const { return {}; }

  // The thesis's strategies are plain code, which we do not offer as constant-time.
  [[nodiscard]] virtual Facts environment() const { return cpu::own_facts(cpu::CodePath::Portable, false); }
  [[nodiscard]] virtual size_t lanes() const { return 1; }
  // How many operations one thread has under way at once.
  [[nodiscard]] virtual size_t in_flight() const { return lanes(); }
  // Whether prepare() keeps something for each input, so that a long batch has to come in slices.
  [[nodiscard]] virtual bool needs_slices() const { return false; }
};

enum class SurveyMethod { DoubleAndAdd, SlidingWindow, Wnaf };

std::unique_ptr<CpuStrategy> make_serial(Inversion inversion);
void serial_field_multiply(std::span<const Input> inputs, std::span<Element> results);
std::unique_ptr<CpuStrategy> make_survey(SurveyMethod method, Inversion inversion);

std::unique_ptr<CpuStrategy> make_openssl();
std::unique_ptr<CpuStrategy> make_libsodium();  // throws plugin::Skip if it was not there to build with
Requirement libsodium_requirement();

}  // namespace mulbench::x25519
