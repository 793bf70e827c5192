// One level of subtractive Karatsuba, refined as in Hutter and Schwabe, "Multiprecision multiplication on AVR
// revisited". With a = a0 + a1 x and b = b0 + b1 x, where a1 and b1 have the odd byte if there is one,
//
//   a b = U + U x + M x,   U = L + H x,   L = a0 b0,   H = a1 b1,   M = (a0 - a1) (b1 - b0).
//
// The high half of L is added while H is multiplied. M is signed, and there are two ways to get it:
//
// - Multiply the absolute differences, and complement the product if their signs differ.
// - Multiply the differences d and e as they wrap round, modulo y. Then subtract e y if d borrowed and d y if
// e
//   did, and add y^2 if both did. This takes a cycle less for each byte of a, but d and e must stay at hand.
#include <algorithm>

#include "engine/avr/kernels/tuned/products.h"

namespace mulbench::avr::kernels {
namespace {

using enum SplitChoice;

// With this order, U + U x comes first and its middle is added while M is multiplied.
constexpr int kSumInsideMiddle = 3;

struct Difference {
  Number bytes;
  Value borrow = kZero;  // as a mask
};

struct Term {
  Number bytes;
  int start = 0;
  bool subtracts = false;
  Code masking = Code::And;  // each byte is first combined with `mask`, if there is one
  Value mask = kZero;
  Value joins_carries = kZero;  // 0 or -1, counted along with this term's carry
};

class Split {
 public:
  Split(Dataflow& flow, const Factors& factors, const Plan& plan)
      : flow_(flow),
        factors_(factors),
        plan_(plan),
        low_(factors.bytes() / 2),
        high_(factors.bytes() - low_),
        is_signed_(plan[SignedDifferences] != 0 && !factors.is_square()),
        addend_high_(slice(factors.addend, low_, std::max<int>(0, std::ssize(factors.addend) - low_))) {}

  Number generate() {
    const int middle_turn = 2 - plan_[MiddleTurn];
    const bool sum_inside = is_signed_ && middle_turn == 2 && plan_[SumOrder] == kSumInsideMiddle &&
                            (addend_high_.empty() || plan_.parts[2].parts.empty());
    Number middle;
    for (int turn = 0; turn <= 2; ++turn) {
      take_differences(turn, middle_turn);
      if (turn == middle_turn && !sum_inside) {
        middle = multiply(2, {first_.bytes, second_.bytes, is_signed_ ? addend_high_ : Number{}});
      }
      if (turn == 0) {
        u_ = multiply(0, {slice(factors_.a, 0, low_), slice(factors_.b, 0, low_)});
      } else if (turn == 1) {
        const Factors highs{slice(factors_.a, low_, high_), slice(factors_.b, low_, high_),
                            slice(u_, low_, low_)};
        u_ = joined(slice(u_, 0, low_), multiply(1, highs));
      }
    }
    std::vector<Term> terms = sum_inside ? start_sum_inside_middle() : start_sum(middle);
    if (is_signed_) {
      flow_.begin_step(Timing::WhenNeeded, kNote);
      const Value both = flow_.emit(Code::And, first_.borrow, second_.borrow);
      terms.push_back({second_.bytes, low_ + high_, true, Code::And, first_.borrow, both});
      terms.push_back({first_.bytes, low_ + high_, true, Code::And, second_.borrow});
    }
    for (const Term& term : terms) {
      add(term, &term == &terms.back());
    }
    return sum_;
  }

 private:
  static constexpr const char* kNote = "Karatsuba: add up the three products";

  Number multiply(int part, const Factors& factors) { return product(flow_, factors, plan_.parts[part]); }

  [[nodiscard]] Pace pace(SplitChoice timing, SplitChoice piece) const {
    const int halvings = plan_[piece] - 1;
    return {static_cast<Timing>(plan_[timing]), halvings < 0 ? 0 : std::max(2, low_ >> halvings)};
  }

  void take_differences(int turn, int middle_turn) {
    const bool flip_first = plan_[FlipFirst] != 0;
    if (turn == std::min(2 - plan_[FirstDifferenceTurn], middle_turn)) {
      first_ = difference(factors_.a, flip_first);
    }
    if (factors_.is_square()) {
      second_ = first_;
    } else if (turn == std::min(2 - plan_[SecondDifferenceTurn], middle_turn)) {
      second_ = difference(factors_.b, negates_middle() ? flip_first : !flip_first);
    }
  }

  // Whether both differences run the same way, so that their product is -M.
  [[nodiscard]] bool negates_middle() const { return !is_signed_ && plan_[FlipSecond] != 0; }

  Difference difference(const Number& operand, bool flipped) {
    const Number low = slice(slice(operand, 0, low_), 0, high_);
    const Number high = slice(operand, low_, high_);
    Number bytes = CarryChain(flow_, true, {}, "Karatsuba: difference of the halves")
                       .next(flipped ? high : low, flipped ? low : high);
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

  std::vector<Term> start_sum_inside_middle() {
    last_subtracts_ = true;
    sum_ = u_;
    add(shifted_u(), false);
    const Number middle = multiply(2, {first_.bytes, second_.bytes, slice(sum_, low_, high_), addend_high_});
    std::copy_n(middle.begin(), high_, sum_.begin() + low_);
    return {{slice(middle, high_, high_), low_ + high_}};
  }

  // Sets the sum to one term, and returns the others.
  std::vector<Term> start_sum(const Number& middle) {
    Term middle_term{middle, low_, factors_.is_square()};
    if (!is_signed_ && !factors_.is_square()) {
      // -M is the complement of M, plus one, less one above its top byte.
      flow_.begin_step(Timing::AsSoonAsPossible, kNote);
      Value sign = flow_.emit(Code::Eor, first_.borrow, second_.borrow);
      if (negates_middle()) {
        sign = flow_.emit(Code::Com, sign);
      }
      middle_term.masking = Code::Eor;
      middle_term.mask = carries_ = sign;
      fewest_carries_ = -1;
    }
    const int order = plan_[SumOrder] % kSumInsideMiddle;
    sum_ = order == 2 ? shifted_u().bytes : u_;
    const Term other = order == 2 ? Term{u_} : shifted_u();
    std::vector terms = order == 0 ? std::vector{other, middle_term} : std::vector{middle_term, other};
    if (!is_signed_ && !addend_high_.empty()) {
      terms.insert(terms.begin() + 1, {addend_high_, low_});
    }
    last_subtracts_ = is_signed_ || terms.back().subtracts;
    return terms;
  }

  // Only the last term runs on into the top of U x. It takes the carries of the others with it.
  void add(Term term, bool is_last) {
    const int end = static_cast<int>(u_.size());
    term.bytes.resize(end - term.start, kZero);
    if (is_last) {
      sum_ = joined(std::move(sum_), slice(u_, 2 * high_, low_));
      const Value extension = sign_of_carries();
      term.bytes.push_back(carries_);
      term.bytes.resize(sum_.size() - term.start, extension);
    }
    const Pace chain_pace = terms_added_ == 0   ? pace(FirstSumTiming, FirstSumPiece)
                            : terms_added_ == 1 ? pace(SecondSumTiming, SecondSumPiece)
                                                : pace(OtherSumsTiming, OtherSumsPiece);
    ++terms_added_;
    CarryChain chain(flow_, term.subtracts, chain_pace, kNote);
    for (int position = term.start; position < std::ssize(sum_); ++position) {
      chain.reach(position);
      if (position == term.start && term.masking == Code::Eor) {
        chain.carry_in(term.mask);
      }
      Value byte = term.bytes[position - term.start];
      if (term.mask != kZero && position < end) {
        byte = flow_.emit(term.masking, byte, term.mask);
      }
      sum_[position] = chain.next(sum_[position], byte);
    }
    if (!is_last) {
      count_carry(term);
    }
  }

  void count_carry(const Term& term) {
    if (term.subtracts == last_subtracts_) {
      carries_ = flow_.emit(Code::Adc, carries_, term.joins_carries);
      ++most_carries_;
      fewest_carries_ -= term.joins_carries == kZero ? 0 : 1;
    } else {
      carries_ = flow_.emit(carries_ == kZero ? Code::CarryMask : Code::Sbc, carries_);
      --fewest_carries_;
    }
  }

  Value sign_of_carries() {
    flow_.begin_step(Timing::WhenNeeded, kNote);
    Value sign = fewest_carries_ == 0 ? kZero : carries_;
    for (int fewest = fewest_carries_, most = most_carries_; sign != kZero && (fewest < -1 || most > 0);
         fewest >>= 1, most >>= 1) {
      sign = flow_.emit(Code::Asr, sign);
    }
    return sign;
  }

  Dataflow& flow_;
  const Factors& factors_;
  const Plan& plan_;
  int low_;  // bytes in a0
  int high_;
  bool is_signed_;
  Number addend_high_;
  Difference first_;
  Difference second_;
  Number u_;
  Number sum_;
  int terms_added_ = 0;
  bool last_subtracts_ = false;
  Value carries_ = kZero;  // a signed count, which the last term adds or subtracts as it does its own bytes
  int fewest_carries_ = 0;
  int most_carries_ = 0;
};

}  // namespace

Number product_by_split(Dataflow& flow, const Factors& factors, const Plan& plan) {
  return Split(flow, factors, plan).generate();
}

}  // namespace mulbench::avr::kernels
