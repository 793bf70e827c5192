// Lets a generator name bytes, and works out the pointer arithmetic that reaches them.
#pragma once

#include <array>

#include "engine/avr/kernels/kernels.h"

namespace mulbench::avr::kernels {

// Where a product goes and where its factors are.
struct Product {
  Address result{Region::Result};
  Address first{Region::A};
  Address second{Region::B};
  int bytes = 0;

  static Product of(Shape shape) {
    return {.second = {shape.is_square() ? Region::A : Region::B}, .bytes = shape.bytes};
  }
  [[nodiscard]] bool is_square() const { return first == second; }
};

// Part of a stack frame that a caller has made.
struct CallersFrame {
  int bytes_below = 0;  // between the stack pointer and this part
  bool ignores_b = false;
};

// Leaves `pointer` equal to the new stack pointer, and changes r0.
void move_stack_pointer(Assembler& code, Pointer pointer, int bytes);

// Y and Z reach 64 bytes with a displacement. X has none, and steps past each byte that it loads or stores.
// A byte out of reach moves the pointer, which spoils the carry flag: call reach() before a carry chain.
class Memory {
 public:
  // With scratch bytes this emits the set-up of a stack frame, in which the arguments are kept as well.
  explicit Memory(Assembler& code, int scratch_bytes = 0);
  // Keeps the arguments in a frame that exists already.
  Memory(Assembler& code, CallersFrame frame);
  // Emits the frame's removal.
  void finish();

  // Points at the region of `address`. Without a frame this reads the argument registers, so it must come
  // before they are reused. May change r0.
  void bind(Pointer pointer, Address address);
  // X on the result, Z on the first factor and Y on the second.
  void bind(const Product& product);
  // The pointer's registers are about to hold something else.
  void forget(Pointer pointer);
  // Sets the argument registers for a routine that may change any register. Needs a frame.
  void pass_as_arguments(const Product& product);
  [[nodiscard]] int above_stack_pointer(Address scratch) const {
    return scratch.offset - stack_pointer_.offset;
  }

  void reach(Pointer pointer, Address address, int count);
  void load(Reg to, Pointer pointer, Address address);
  // A load that leaves X on the byte, for a store to follow.
  void peek(Reg to, Pointer pointer, Address address);
  void store(Pointer pointer, Address address, Reg from);

 private:
  std::optional<Address>& target(Pointer pointer);
  int displacement_to(Pointer pointer, Address address);
  void point_at_stack(Pointer pointer);
  void keep_arguments(bool with_b);
  void load_argument(Pointer pointer, Region region);

  Assembler& code_;
  int scratch_bytes_ = 0;  // in a frame of its own
  bool has_frame_;
  Address stack_pointer_;
  std::array<std::optional<Address>, 3> targets_;  // of X, Y and Z
};

}  // namespace mulbench::avr::kernels
