// One thread's buffers for a user's function. Each starts on a 64-byte boundary and ends as near to a guard
// page as that allows, with noise around it.
#pragma once

#include <map>

#include "engine/cpu/host_function.h"
#include "engine/plugin/operands.h"

namespace mulbench::cpu {

// The function crashed or hung, or wrote where it must not.
class HostFault : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct HostParameter {
  std::string name;    // the function writes only to "result", and two of one name share a buffer
  size_t bytes = 0;    // of a buffer; 0 for a number
  uint64_t value = 0;  // of a number
};

class HostCall {
 public:
  HostCall(std::shared_ptr<const HostFunction> function, std::vector<HostParameter> parameters);

  // Both ignore a name that is not a parameter.
  void set(const std::string& name, std::span<const uint8_t> bytes);
  void set_number(const std::string& name, uint64_t value);

  // With new noise, and under a Watch. Returns the result, or throws HostFault.
  plugin::Bytes run_watched(double patience_seconds);
  // For timing. A crash here ends the worker.
  void run(size_t count) const {
    const HostEntry entry = function_->entry();
    for (const HostArguments arguments = arguments_; count > 0; --count) {
      std::apply(entry, arguments);
    }
  }
  [[nodiscard]] std::span<uint8_t> result() const { return buffers_.at("result").data; }
  // Throws HostFault if anything else has changed. The result is then wiped with noise.
  plugin::Bytes take_result();

 private:
  struct Buffer {
    explicit Buffer(size_t bytes);

    GuardedPages pages;
    std::span<uint8_t> watched;  // the data and its margins
    std::span<uint8_t> data;
    plugin::Bytes expected;  // in `watched`
  };

  void scatter_noise();
  [[nodiscard]] std::string place_of(uintptr_t address) const;

  std::shared_ptr<const HostFunction> function_;
  std::vector<HostParameter> parameters_;
  std::map<std::string, Buffer> buffers_;
  HostArguments arguments_{};
  plugin::Random random_;  // NOLINT(cert-msc32-c, cert-msc51-cpp): a run repeats
};

}  // namespace mulbench::cpu
