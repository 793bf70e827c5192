// What the study asks of a target: run a batch of operations, and say what it cost.
#pragma once

#include <array>
#include <span>

#include "engine/cpu/clock.h"
#include "engine/plugin/study.h"

namespace mulbench::x25519 {

using Element = std::array<uint8_t, 32>;  // little-endian

// scalar-multiply: the scalar, not yet clamped, and u, whose top bit is ignored, as in RFC 7748.
// field-multiply: any two 256-bit integers. Either way the result is fully reduced modulo 2^255 - 19.
struct Input {
  Element first{};
  Element second{};
};

struct BatchCost {
  cpu::Timing timing;               // of the whole batch, over all threads
  double copying_seconds = 0;       // to and from a device
  std::vector<Reading> other = {};  // further metrics, each with its origin
};

class Implementation {
 public:
  virtual ~Implementation() = default;

  // Takes any number of inputs from 1 up. Throws std::invalid_argument for one that the strategy refuses.
  virtual BatchCost run(std::span<const Input> inputs, std::span<Element> results) = 0;
  // For checks, where care matters more than speed.
  virtual void run_untimed(std::span<const Input> inputs, std::span<Element> results) {
    run(inputs, results);
  }

  // How many products run() chains for each input, whose result is then a times b to that power.
  [[nodiscard]] virtual int64_t chain() const { return 1; }
  [[nodiscard]] virtual Origin timing_origin() const = 0;
  // How many operations give every thread work.
  [[nodiscard]] virtual int64_t concurrency() const = 0;
  // How many of those are under way at once. 0 if one has no time of its own.
  [[nodiscard]] virtual int64_t in_flight() const { return concurrency(); }
  [[nodiscard]] virtual Facts environment() const = 0;
  // Saves the code that runs, where there is a file to show for it.
  virtual void keep(const std::filesystem::path& /*directory*/) const {}
};

}  // namespace mulbench::x25519
