// A problem made ready to run on the host, so that run() holds nothing but the work.
#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <optional>
#include <span>

#include "plugins/modexp/power.h"
#include "plugins/modexp/problem.h"

namespace mulbench::modexp {

class Calculation {
 public:
  virtual ~Calculation() = default;
  virtual void run() = 0;
  // Of the last run, for the problem in this place of a group. It is then wiped, so that a run that did
  // nothing cannot pass.
  virtual Bytes take_answer(size_t place) = 0;
  // Runs, and counts the bytes of scratch that were written. Empty for a peer, which allocates for itself.
  virtual std::optional<size_t> measure_scratch() { return std::nullopt; }
};

template <typename Digit>
class KernelCalculation : public Calculation {
 public:
  using Kernel = std::function<void(const Power<Digit>&)>;

  KernelCalculation(Kernel kernel, Operands operands, size_t scratch_digits)
      : kernel_(std::move(kernel)),
        operands_(std::move(operands)),
        memory_(4 * operands_.digits + scratch_digits + 3 * kLine) {
    // Whole cache lines of its own: other threads write beside it, and vectors are loaded from the scratch.
    Digit* const start =
        memory_.data() + kLine - reinterpret_cast<uintptr_t>(memory_.data()) % 64 / sizeof(Digit);
    const size_t n = operands_.digits;
    scratch_ = {start, scratch_digits};
    Digit* const result = start + scratch_digits;
    base_ = load(operands_.base, result + 2 * n);
    power_ = {result,
              result + n,
              load(operands_.modulus, result + 3 * n),
              operands_.exponent.data(),
              start,
              n,
              operands_.exponent_bits,
              operands_.delta};
  }

  void run() override {
    std::copy_n(base_, power_.digits, power_.base);
    kernel_(power_);
  }

  Bytes take_answer(size_t /*place*/) override {
    Bytes result(operands_.modulus.size());
    for (size_t byte = 0; byte < result.size(); ++byte) {
      result[byte] = static_cast<uint8_t>(power_.result[byte / sizeof(Digit)] >> 8 * (byte % sizeof(Digit)));
    }
    std::fill_n(power_.result, power_.digits, kLargest<Digit>);
    return operands_.answer_from(result);
  }

  // A digit may end up equal to one coat of paint, but not to both.
  std::optional<size_t> measure_scratch() override {
    std::vector<bool> written(scratch_.size());
    for (const Digit paint : {Digit{kLargest<Digit> / 3}, Digit{kLargest<Digit> / 3 * 2}}) {
      std::ranges::fill(scratch_, paint);
      run();
      for (size_t index = 0; index < scratch_.size(); ++index) {
        written[index] = written[index] || scratch_[index] != paint;
      }
    }
    return sizeof(Digit) * static_cast<size_t>(std::count(written.begin(), written.end(), true));
  }

 private:
  static constexpr size_t kLine = 64 / sizeof(Digit);

  static const Digit* load(const Bytes& integer, Digit* digits) {
    for (size_t byte = 0; byte < integer.size(); ++byte) {
      digits[byte / sizeof(Digit)] |= static_cast<Digit>(Digit{integer[byte]} << 8 * (byte % sizeof(Digit)));
    }
    return digits;
  }

  Kernel kernel_;
  Operands operands_;
  std::vector<Digit> memory_;
  std::span<Digit> scratch_;
  const Digit* base_ = nullptr;
  Power<Digit> power_{};
};

}  // namespace mulbench::modexp
