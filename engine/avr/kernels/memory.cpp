#include "engine/avr/kernels/memory.h"

#include <stdexcept>

namespace mulbench::avr::kernels {
namespace {

using enum Pointer;

constexpr int kMaxDisplacement = 63;
constexpr std::array kArguments{Region::A, Region::B, Region::Result};
constexpr int kArgumentBytes = 2 * kArguments.size();

// The frame holds the arguments, then the scratch bytes.
constexpr Address kBelowFrame{Region::Scratch, -kArgumentBytes - 1};

Address slot_of(Region argument) {
  return kBelowFrame + (1 + 2 * static_cast<int>(argument));
}

Pair register_of(Region argument) {
  constexpr std::array<Pair, 3> kRegisters{{{22}, {20}, {24}}};
  return kRegisters.at(static_cast<size_t>(argument));
}

}  // namespace

// An interrupt must not see half of the new stack pointer. An XMEGA needs the low byte written first.
void move_stack_pointer(Assembler& code, Pointer pointer, int bytes) {
  code.in(pair_of(pointer).low(), kIoSpLow);
  code.in(pair_of(pointer).high(), kIoSpHigh);
  code.move_pointer(pointer, bytes);
  code.in(kProduct.low(), kIoSreg);
  code.cli();
  code.out(kIoSpLow, pair_of(pointer).low());
  code.out(kIoSpHigh, pair_of(pointer).high());
  code.out(kIoSreg, kProduct.low());
}

Memory::Memory(Assembler& code, int scratch_bytes)
    : code_(code),
      scratch_bytes_(scratch_bytes),
      has_frame_(scratch_bytes != 0),
      stack_pointer_(kBelowFrame) {
  if (!has_frame_) {
    return;
  }
  code_.heading("Make a stack frame, and keep the arguments in it");
  move_stack_pointer(code_, Y, -kArgumentBytes - scratch_bytes_);
  target(Y) = stack_pointer_;
  keep_arguments(true);
}

Memory::Memory(Assembler& code, CallersFrame frame)
    : code_(code), has_frame_(true), stack_pointer_(kBelowFrame + -frame.bytes_below) {
  point_at_stack(Y);
  keep_arguments(!frame.ignores_b);
}

void Memory::keep_arguments(bool with_b) {
  for (const Region argument : kArguments) {
    if (with_b || argument != Region::B) {
      store(Y, slot_of(argument), register_of(argument).low());
      store(Y, slot_of(argument) + 1, register_of(argument).high());
    }
  }
  code_.movw(pair_of(X), register_of(Region::Result));
  code_.movw(pair_of(Z), register_of(Region::A));
  target(X) = Address{Region::Result};
  target(Z) = Address{Region::A};
}

void Memory::finish() {
  if (scratch_bytes_ != 0) {
    code_.heading("Remove the stack frame");
    move_stack_pointer(code_, Y, kArgumentBytes + scratch_bytes_);
  }
}

void Memory::pass_as_arguments(const Product& product) {
  bind(Y, kBelowFrame);
  const auto pass = [&](Region argument, Address address) {
    const Pair pair = register_of(argument);
    int offset = address.offset;
    if (address.region == Region::Scratch) {
      code_.movw(pair, pair_of(Y));
      offset -= target(Y)->offset;
    } else {
      load(pair.low(), Y, slot_of(address.region));
      load(pair.high(), Y, slot_of(address.region) + 1);
    }
    if (offset != 0) {
      code_.emit({.op = Op::Subi, .d = pair.low().number, .k = -offset & 0xff});
      code_.emit({.op = Op::Sbci, .d = pair.high().number, .k = (-offset >> 8) & 0xff});
    }
  };
  pass(Region::A, product.first);
  if (!product.is_square()) {
    pass(Region::B, product.second);
  }
  pass(Region::Result, product.result);
  targets_ = {};
}

void Memory::point_at_stack(Pointer pointer) {
  code_.in(pair_of(pointer).low(), kIoSpLow);
  code_.in(pair_of(pointer).high(), kIoSpHigh);
  target(pointer) = stack_pointer_;
}

void Memory::bind(Pointer pointer, Address address) {
  const Region region = address.region;
  for (const Pointer other : {pointer, X, Y, Z}) {
    if (const std::optional<Address> held = target(other); held && held->region == region) {
      if (other != pointer) {
        code_.movw(pair_of(pointer), pair_of(other));
        target(pointer) = held;
      }
      return;
    }
  }
  if (region == Region::Scratch) {
    point_at_stack(pointer);
    return;
  }
  if (!has_frame_) {
    code_.movw(pair_of(pointer), register_of(region));
  } else {
    load_argument(pointer, region);
  }
  target(pointer) = Address{region};
}

void Memory::bind(const Product& product) {
  bind(X, product.result);
  bind(Z, product.first);
  bind(Y, product.second);
}

void Memory::load_argument(Pointer pointer, Region region) {
  const Pair pair = pair_of(pointer);
  for (const Pointer other : {Y, Z}) {
    if (other != pointer && target(other) == stack_pointer_) {
      load(pair.low(), other, slot_of(region));
      load(pair.high(), other, slot_of(region) + 1);
      return;
    }
  }
  if (target(pointer) != stack_pointer_) {
    point_at_stack(pointer);
  }
  load(kProduct.low(), pointer, slot_of(region));
  peek(pair.high(), pointer, slot_of(region) + 1);
  code_.mov(pair.low(), kProduct.low());
}

void Memory::forget(Pointer pointer) {
  target(pointer).reset();
}

void Memory::reach(Pointer pointer, Address address, int count) {
  std::optional<Address>& held = target(pointer);
  if (!held || held->region != address.region) {
    throw std::logic_error("no pointer is bound to " + to_string(address));
  }
  int offset = held->offset;
  const int last = address.offset + count - 1;
  if (pointer == X || last > offset + kMaxDisplacement) {
    offset = address.offset;
  } else if (address.offset < offset) {
    // The code is working downwards.
    offset = std::max(std::min(0, address.offset), last - kMaxDisplacement);
  }
  code_.move_pointer(pointer, offset - held->offset);
  held->offset = offset;
}

int Memory::displacement_to(Pointer pointer, Address address) {
  reach(pointer, address, 1);
  return address.offset - target(pointer).value_or(address).offset;
}

void Memory::load(Reg to, Pointer pointer, Address address) {
  if (pointer != X) {
    peek(to, pointer, address);
    return;
  }
  reach(X, address, 1);
  code_.ld(to, X, Step::PostIncrement);
  target(X) = address + 1;
}

void Memory::peek(Reg to, Pointer pointer, Address address) {
  const int displacement = displacement_to(pointer, address);
  pointer == X ? code_.ld(to, X, Step::None) : code_.ldd(to, pointer, displacement);
}

void Memory::store(Pointer pointer, Address address, Reg from) {
  const int displacement = displacement_to(pointer, address);
  if (pointer == X) {
    code_.st(X, Step::PostIncrement, from);
    target(X) = address + 1;
  } else {
    code_.std(pointer, displacement, from);
  }
}

std::optional<Address>& Memory::target(Pointer pointer) {
  return targets_.at((pair_of(pointer).number - pair_of(X).number) / 2);
}

}  // namespace mulbench::avr::kernels
