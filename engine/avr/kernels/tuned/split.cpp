// One level of subtractive Karatsuba, refined as in Hutter and Schwabe, "Multiprecision multiplication on AVR
// revisited". With a = a0 + a1 x and b = b0 + b1 x, where a1 and b1 have the odd byte if there is one,
//
//   a b = U + U x + M x,   U = L + H x,   L = a0 b0,   H = a1 b1,   M = (a0 - a1) (b1 - b0).
//
// The high half of L is added while H is multiplied. M is signed, and there are two ways to get it:
//
// - Multiply the absolute differences, and complement the product if their signs differ.
// - Multiply the differences d and e as they wrap round, modulo y. Then subtract e y if d borrowed and d y
//   if e did, and add y^2 if both did. This saves a cycle for each byte of a, but d and e must stay at hand.
//
// If L and H are split too, they can overlap: the four products of their own U then form one running sum, and
// the top quarter of L is never worked out.
#include <algorithm>
#include <utility>

#include "engine/avr/kernels/tuned/products.h"
#include "engine/avr/kernels/tuned/sums.h"

namespace mulbench::avr::kernels {
namespace {

using enum SplitChoice;

// With this order, U + U x comes first and part of it is added while M is multiplied.
constexpr int kSumInsideMiddle = 3;
constexpr int kLastTurn = 2;

struct Difference {
  Number bytes;
  Value borrow = kZero;  // as a mask
};

class Split {
 public:
  Split(Dataflow& flow, Factors factors, const Plan& plan)
      : flow_(flow),
        factors_(std::move(factors)),
        plan_(plan),
        low_(factors_.bytes() / 2),
        high_(factors_.bytes() - low_),
        middle_turn_(kLastTurn - plan[MiddleTurn]),
        is_signed_(plan[SignedDifferences] != 0 && !factors_.is_square()),
        addend_high_(slice(factors_.addend, low_, std::max<int>(0, std::ssize(factors_.addend) - low_))),
        sum_inside_(is_signed_ && middle_turn_ == kLastTurn && plan[SumOrder] == kSumInsideMiddle &&
                    (addend_high_.empty() || plan.parts[2].parts.empty())),
        sum_(flow, {pace(FirstSumTiming, FirstSumPiece), pace(SecondSumTiming, SecondSumPiece),
                    pace(OtherSumsTiming, OtherSumsPiece)}) {}

  Number generate() {
    if (plan_[Overlap] != 0 && low_ % 2 == 0 && !plan_.parts[0].parts.empty() &&
        !plan_.parts[1].parts.empty()) {
      multiply_overlapping();
    } else {
      multiply_low({});
      multiply_high();
    }
    take_turn(kLastTurn);
    return finish(nullptr);
  }

 private:
  [[nodiscard]] Factors halves(int start, int bytes, Number addend = {}) const {
    return {slice(factors_.a, start, bytes), slice(factors_.b, start, bytes), std::move(addend)};
  }

  void multiply_low(Number addend) {
    take_turn(0);
    u_ = product(flow_, halves(0, low_, std::move(addend)), plan_.parts[0]);
  }

  void multiply_high() {
    take_turn(1);
    const Number high = product(flow_, halves(low_, high_, slice(u_, low_, low_)), plan_.parts[1]);
    u_ = joined(slice(u_, 0, low_), high);
  }

  void multiply_overlapping() {
    const int quarter = low_ / 2;
    Split lower(flow_, halves(0, low_), plan_.parts[0]);
    Split upper(flow_, halves(low_, high_), plan_.parts[1]);
    const int delay = plan_[Overlap] - 1;
    take_turn(0);
    lower.multiply_low({});
    lower.multiply_high();
    if (delay == 0) {
      lower.take_turn(kLastTurn, true);
    }
    take_turn(1);
    upper.multiply_low(slice(lower.u_, 2 * quarter, quarter));
    std::copy_n(upper.u_.begin(), quarter, lower.u_.begin() + 2 * quarter);
    if (delay == 2) {
      upper.multiply_high();
    }
    if (delay != 0) {
      lower.take_turn(kLastTurn);
    }
    lower.sum_.add_and_keep_carries(lower.terms(), factors_.is_square());
    if (delay != 2) {
      upper.multiply_high();
    }
    upper.take_turn(kLastTurn);
    u_ = joined(lower.sum_.bytes, slice(upper.finish(&lower.sum_), quarter, 2 * high_ - quarter));
  }

  // Does what the recipe wants done before L (turn 0), before H, or after both. `top_of_u_waits` if the top
  // third of U is still to change.
  void take_turn(int turn, bool top_of_u_waits = false) {
    const bool flip_first = plan_[FlipFirst] != 0;
    if (turn == std::min(kLastTurn - plan_[FirstDifferenceTurn], middle_turn_)) {
      first_ = difference(factors_.a, flip_first, FirstDifferenceTiming);
    }
    if (factors_.is_square()) {
      second_ = first_;
    } else if (turn == std::min(kLastTurn - plan_[SecondDifferenceTurn], middle_turn_)) {
      second_ = difference(factors_.b, flip_first == negates_middle(), SecondDifferenceTiming);
    }
    if (turn != middle_turn_) {
      return;
    }
    Factors differences{first_.bytes, second_.bytes, is_signed_ ? addend_high_ : Number{}};
    if (sum_inside_) {
      sum_.counts_borrows = true;
      sum_.bytes = u_;
      top_of_u_is_owed_ = top_of_u_waits;
      if (top_of_u_waits) {
        owed_carry_ = sum_.add_part(shifted_u(), low_ + high_);
      } else {
        sum_.add(shifted_u());
      }
      differences.second_addend = std::exchange(differences.addend, slice(sum_.bytes, low_, high_));
    }
    middle_ = product(flow_, differences, plan_.parts[2]);
  }

  [[nodiscard]] Pace pace(Timing timing, SplitChoice piece) const {
    const int halvings = plan_[piece] - 1;
    return {timing, halvings < 0 ? 0 : std::max(2, low_ >> halvings)};
  }

  [[nodiscard]] Pace pace(SplitChoice timing, SplitChoice piece) const {
    return pace(static_cast<Timing>(plan_[timing]), piece);
  }

  // Whether both differences run the same way, so that their product is -M.
  [[nodiscard]] bool negates_middle() const { return !is_signed_ && plan_[FlipSecond] != 0; }

  Difference difference(const Number& operand, bool flipped, SplitChoice timing) {
    constexpr std::array kTimings{Timing::InOrder, Timing::AfterFirstUse, Timing::AfterLastUse};
    const Number low = slice(slice(operand, 0, low_), 0, high_);
    const Number high = slice(operand, low_, high_);
    CarryChain subtraction(flow_, true, pace(kTimings.at(plan_[timing]), DifferencePiece),
                           "Karatsuba: difference of the halves");
    Number bytes = subtraction.next(flipped ? high : low, flipped ? low : high);
    const Value borrow = flow_.emit(Code::CarryMask);
    if (!is_signed_) {
      CarryChain negation(flow_, true, pace(NegationTiming, NegationPiece), "Karatsuba: absolute value");
      for (int byte = 0; byte < high_; ++byte) {
        negation.reach(byte);
        bytes[byte] = negation.next(flow_.emit(Code::Eor, bytes[byte], borrow), borrow);
      }
    }
    return {bytes, borrow};
  }

  // U x has room below it for the low half of the addend.
  [[nodiscard]] Term shifted_u() const {
    return {joined(slice(factors_.addend, 0, low_), slice(u_, 0, 2 * high_))};
  }

  // Starts the sum if it has not started, and returns what is still to be added.
  std::vector<Term> terms() {
    const int upper_half = low_ + high_;
    std::vector<Term> terms;
    if (!sum_inside_) {
      const int order = plan_[SumOrder] % kSumInsideMiddle;
      sum_.bytes = order == 2 ? shifted_u().bytes : u_;
      terms = {middle_term(), order == 2 ? Term{u_} : shifted_u()};
      if (order == 0) {
        std::swap(terms[0], terms[1]);
      }
      if (!is_signed_ && !addend_high_.empty()) {
        terms.insert(terms.begin() + 1, {addend_high_, low_});
      }
    } else if (top_of_u_is_owed_) {
      std::ranges::copy(middle_, sum_.bytes.begin() + low_);
      terms = {{.bytes = slice(u_, high_, high_), .start = upper_half, .carry_in = owed_carry_},
               {slice(u_, upper_half, high_), upper_half}};
    } else {
      std::copy_n(middle_.begin(), high_, sum_.bytes.begin() + low_);
      terms = {{slice(middle_, high_, high_), upper_half}};
    }
    if (is_signed_) {
      flow_.begin_step(Timing::WhenNeeded, kSumNote);
      const Value both = flow_.emit(Code::And, first_.borrow, second_.borrow);
      terms.push_back({second_.bytes, upper_half, true, Code::And, first_.borrow, kZero, both});
      terms.push_back({first_.bytes, upper_half, true, Code::And, second_.borrow});
    }
    sum_.counts_borrows = terms.back().subtracts;
    return terms;
  }

  Term middle_term() {
    if (is_signed_ || factors_.is_square()) {
      return {middle_, low_, factors_.is_square()};
    }
    // -M is the complement of M, plus one, less one above its top byte.
    flow_.begin_step(Timing::AsSoonAsPossible, kSumNote);
    Value sign = flow_.emit(Code::Eor, first_.borrow, second_.borrow);
    if (negates_middle()) {
      sign = flow_.emit(Code::Com, sign);
    }
    sum_.start_count_at(sign);
    return {middle_, low_, false, Code::Eor, sign, sign};
  }

  // `below` is the sum of an overlapping L, whose carries are still owed.
  Number finish(Sum* below) {
    std::vector<Term> rest = terms();
    if (below != nullptr) {
      below->pass_carries_to(rest, low_, static_cast<int>(u_.size()));
    }
    sum_.add_with_top(rest, slice(u_, 2 * high_, low_));
    return sum_.bytes;
  }

  Dataflow& flow_;
  Factors factors_;
  const Plan& plan_;
  int low_;  // bytes in a0
  int high_;
  int middle_turn_;
  bool is_signed_;
  Number addend_high_;
  bool sum_inside_;
  Sum sum_;
  Difference first_;
  Difference second_;
  Number u_;
  Number middle_;
  bool top_of_u_is_owed_ = false;
  Value owed_carry_ = kZero;
};

}  // namespace

Number product_by_split(Dataflow& flow, const Factors& factors, const Plan& plan) {
  return Split(flow, factors, plan).generate();
}

}  // namespace mulbench::avr::kernels
