// The sum of several long terms, each in a carry chain of its own. Their carries out are counted in a byte,
// so that only the last chain has to run on through the top of the number.
#pragma once

#include <array>
#include <cstddef>

#include "engine/avr/kernels/tuned/dataflow.h"

namespace mulbench::avr::kernels {

inline constexpr const char* kSumNote = "Karatsuba: add up the three products";

struct Term {
  Number bytes;
  int start = 0;
  bool subtracts = false;
  Code masking = Code::And;  // each byte is first combined with `mask`, if there is one
  Value mask = kZero;
  Value carry_in = kZero;  // as a mask
  Value sign = kZero;      // the byte above the sum's end: 0 or -1
};

class Sum {
 public:
  // The paces are for the first term, the second, and the others.
  Sum(Dataflow& flow, std::array<Pace, 3> paces) : flow_(flow), paces_(paces) {}

  // The count starts at 0 or -1, as `mask` is.
  void start_count_at(Value mask);
  void add(const Term& term);
  // Stops below `end`, and returns the carry as a mask.
  Value add_part(const Term& term, int end);
  // Extends the sum by `top`, which gets all the carries.
  void add_with_top(const std::vector<Term>& terms, const Number& top);

  // Leaves the carries for another sum, which goes on at `start` where this one ends. If each of its chains
  // has a like one here and no carry in, `one_by_one` saves a chain for them.
  void add_and_keep_carries(const std::vector<Term>& terms, bool one_by_one);
  void pass_carries_to(std::vector<Term>& terms, int start, int end);

  Number bytes;
  bool counts_borrows = false;  // true if the last term subtracts, since it takes the count with it

 private:
  // Begins a step and leaves the carry in the flag. The mask applies below `masked_end`.
  void run_chain(const Term& term, int masked_end, int end);
  Value sign_of_count();

  Dataflow& flow_;
  std::array<Pace, 3> paces_;
  size_t chains_ = 0;
  Value count_ = kZero;
  int least_count_ = 0;
  int most_count_ = 0;
  std::array<Value, 2> kept_{};  // a carry and a borrow
};

}  // namespace mulbench::avr::kernels
