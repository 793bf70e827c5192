#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>

namespace mulbench::avr {

// A program cannot be loaded, or did something that the chip or the calling convention forbids.
class Fault : public std::runtime_error {
 public:
  explicit Fault(const std::string& message, std::optional<uint32_t> instruction = std::nullopt)
      : std::runtime_error(message), address(instruction) {}

  std::optional<uint32_t> address;  // of the instruction to blame, if there is one
};

// The function returned, but not as avr-gcc's callers need it to.
class BrokenConvention : public Fault {
 public:
  using Fault::Fault;
};

}  // namespace mulbench::avr
