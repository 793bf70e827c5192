#include "engine/avr/kernels/karatsuba_passes.h"

#include <span>

#include "engine/avr/kernels/register_pool.h"

namespace mulbench::avr::kernels {
namespace {

using enum Pointer;

constexpr Reg kTemporary = kProduct.low();

// A long sum or difference that is worked a piece at a time. Between pieces its carry waits in a register,
// as 0 or 0xff.
struct Chain {
  Reg carry;
  bool subtracts = false;
  bool has_carry = false;
};

class Passes {
 public:
  Passes(Assembler& code, Memory& memory) : code_(code), memory_(memory) {}

  void take_differences(const Product& product, const Workspace& space) {
    const int half = product.bytes / 2;
    RegisterPool pool;
    const Reg first_sign = pool.take();
    absolute_difference(space.first_difference, product.first, half, first_sign, pool);
    if (product.is_square()) {
      return;
    }
    const Reg sign = pool.take();
    absolute_difference(space.second_difference, product.second, half, sign, pool);
    code_.eor(sign, first_sign);
    code_.com(sign);
    memory_.bind(X, space.sign);
    memory_.store(X, space.sign, sign);
  }

  void combine(const Product& product, const Workspace& space) {
    const Address result = product.result;
    const int half = product.bytes / 2;
    const Address low0 = result;
    const Address low1 = result + half;
    const Address high0 = result + 2 * half;
    const Address high1 = result + 3 * half;
    memory_.bind(Y, space.middle);
    memory_.bind(Z, result);
    memory_.forget(X);
    RegisterPool pool;
    pool.add(X);
    Chain shared{pool.take()};
    Chain outer{pool.take()};
    Chain middle{pool.take(), product.is_square()};
    const Reg top = pool.take();  // what goes into H1, from -1 to 3
    const Reg filler = kProduct.high();

    // A multiply subtracts M by adding its complement and a carry, and then 1 less into H1.
    std::optional<Reg> sign;
    if (product.is_square()) {
      code_.clr(top);
    } else {
      sign = pool.take();
      memory_.load(*sign, Y, space.sign);
      code_.mov(top, *sign);
      code_.mov(middle.carry, *sign);
      middle.has_carry = true;
    }

    in_pieces(half, pool, [&](int start, std::span<const Reg> piece) {
      load(piece, Z, low1 + start);
      apply(shared, piece, Z, high0 + start);
      store(piece, Z, high0 + start);
      apply(outer, piece, Z, low0 + start);
      apply(middle, piece, Y, space.middle + start, sign);
      store(piece, Z, low1 + start);
    });
    // T is used twice, so its carry goes both into the next half and into H1.
    code_.sub(top, shared.carry);
    code_.clr(filler);
    in_pieces(half, pool, [&](int start, std::span<const Reg> piece) {
      load(piece, Z, high0 + start);
      apply(shared, piece, [&](int) { return filler; });
      apply(outer, piece, Z, high1 + start);
      apply(middle, piece, Y, space.middle + (half + start), sign);
      store(piece, Z, high0 + start);
    });
    for (const Chain& chain : {shared, outer, middle}) {
      chain.subtracts ? code_.add(top, chain.carry) : code_.sub(top, chain.carry);
    }
    code_.mov(filler, top);
    code_.lsl(filler);
    code_.sbc(filler, filler);
    Chain ripple{shared.carry};
    in_pieces(half, pool, [&](int start, std::span<const Reg> piece) {
      load(piece, Z, high1 + start);
      apply(ripple, piece, [&](int byte) { return start + byte == 0 ? top : filler; });
      store(piece, Z, high1 + start);
    });
  }

 private:
  // Adds or subtracts one piece. `term` gives each byte of the other operand, without touching the carry
  // flag.
  template <typename Term>
  void apply(Chain& chain, std::span<const Reg> piece, Term term) {
    if (chain.has_carry) {
      code_.lsr(chain.carry);
    }
    for (int byte = 0; byte < std::ssize(piece); ++byte) {
      const bool with_carry = chain.has_carry || byte > 0;
      const Reg other = term(byte);
      chain.subtracts ? code_.sub_byte(with_carry, piece[byte], other)
                      : code_.add_byte(with_carry, piece[byte], other);
    }
    code_.sbc(chain.carry, chain.carry);
    chain.has_carry = true;
  }

  // The same, with the other operand in memory and each of its bytes first combined with `mask` by eor.
  void apply(Chain& chain, std::span<const Reg> piece, Pointer pointer, Address term,
             std::optional<Reg> mask = std::nullopt) {
    memory_.reach(pointer, term, static_cast<int>(piece.size()));
    apply(chain, piece, [&](int byte) {
      memory_.load(kTemporary, pointer, term + byte);
      if (mask) {
        code_.eor(kTemporary, *mask);
      }
      return kTemporary;
    });
  }

  void load(std::span<const Reg> piece, Pointer pointer, Address from) {
    memory_.reach(pointer, from, static_cast<int>(piece.size()));
    for (int byte = 0; byte < std::ssize(piece); ++byte) {
      memory_.load(piece[byte], pointer, from + byte);
    }
  }

  void store(std::span<const Reg> piece, Pointer pointer, Address to) {
    for (int byte = 0; byte < std::ssize(piece); ++byte) {
      memory_.store(pointer, to + byte, piece[byte]);
    }
  }

  // Goes through `bytes` bytes in pieces that fit the pool. The last piece is a full one.
  template <typename Action>
  static void in_pieces(int bytes, RegisterPool pool, Action action) {
    std::vector<Reg> registers;
    while (pool.size() > 0 && std::ssize(registers) < bytes) {
      registers.push_back(pool.take());
    }
    const auto full = static_cast<int>(registers.size());
    for (int start = 0, length = (bytes - 1) % full + 1; start < bytes; start += length, length = full) {
      action(start, std::span<const Reg>(registers).first(length));
    }
  }

  // to = |low half - high half|. Leaves `sign` 0xff if the difference was negative, and 0 if not.
  void absolute_difference(Address to, Address operand, int half, Reg sign, const RegisterPool& pool) {
    memory_.bind(Z, operand);
    memory_.bind(X, to);
    Chain difference{sign, true};
    in_pieces(half, pool, [&](int start, std::span<const Reg> piece) {
      load(piece, Z, operand + start);
      apply(difference, piece, Z, operand + (half + start));
      if (start + std::ssize(piece) < half) {
        store(piece, X, to + start);
        return;
      }
      // Only now is the sign known. (x ^ sign) - sign negates x if sign is all ones.
      memory_.reach(X, to, 1);
      for (int byte = 0; byte < half; ++byte) {
        const Reg reg = byte < start ? kTemporary : piece[byte - start];
        if (byte < start) {
          memory_.peek(reg, X, to + byte);
        }
        code_.eor(reg, sign);
        code_.sub_byte(byte > 0, reg, sign);
        memory_.store(X, to + byte, reg);
      }
    });
  }

  Assembler& code_;
  Memory& memory_;
};

}  // namespace

void take_differences(Assembler& code, Memory& memory, const Product& product, const Workspace& space) {
  Passes(code, memory).take_differences(product, space);
}

void combine(Assembler& code, Memory& memory, const Product& product, const Workspace& space) {
  Passes(code, memory).combine(product, space);
}

}  // namespace mulbench::avr::kernels
