// Spilled bytes wait in the part of the result that is not written yet, where Y reaches them at no cost. Only
// those that find no place there go to a stack frame, which has to share Z with the operands.
#pragma once

#include "engine/avr/kernels/tuned/allocation.h"

namespace mulbench::avr::kernels {

// A home in memory for each value that is loaded or stored.
class Homes {
 public:
  // With `keeps_addresses`, the addresses of a and b get the first places.
  Homes(const Computation& computation, const std::vector<Action>& actions, const CoreRecipe& recipe,
        bool keeps_addresses);

  [[nodiscard]] Address of(Value value) const { return homes_[value]; }
  // Where the address of a or b is kept while Z points elsewhere. Not in the result if it is not kept.
  [[nodiscard]] Address of_address(Region operand, int byte) const {
    return address_homes_.at(2 * static_cast<int>(operand) + byte);
  }
  [[nodiscard]] int frame_bytes() const { return static_cast<int>(frame_.size()); }

 private:
  // From a value's store to its last load, in actions.
  struct Stay {
    int from = 0;
    int until = 0;
    Value value = kZero;
  };
  using Place = std::vector<Stay>;

  Address take(Stay stay);

  std::vector<Address> homes_;
  std::array<Address, 4> address_homes_;
  std::vector<Place> result_;
  std::vector<Place> frame_;
};

}  // namespace mulbench::avr::kernels
