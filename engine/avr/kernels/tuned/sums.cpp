#include "engine/avr/kernels/tuned/sums.h"

#include <algorithm>

namespace mulbench::avr::kernels {

void Sum::start_count_at(Value mask) {
  count_ = mask;
  least_count_ = -1;
}

void Sum::run_chain(const Term& term, int masked_end, int end) {
  CarryChain chain(flow_, term.subtracts, paces_.at(std::min(chains_++, paces_.size() - 1)), kSumNote);
  if (term.carry_in != kZero) {
    chain.carry_in(term.carry_in);
  }
  for (int position = term.start; position < end; ++position) {
    if (position > term.start) {
      chain.reach(position);
    }
    Value byte = position - term.start < std::ssize(term.bytes) ? term.bytes[position - term.start] : kZero;
    if (term.mask != kZero && position < masked_end) {
      byte = flow_.emit(term.masking, byte, term.mask);
    }
    bytes[position] = chain.next(bytes[position], byte);
  }
}

void Sum::add(const Term& term) {
  const auto end = static_cast<int>(bytes.size());
  run_chain(term, end, end);
  const int swing = term.sign == kZero ? 0 : 1;
  if (term.subtracts == counts_borrows) {
    count_ = flow_.emit(Code::Adc, count_, term.sign);
    ++most_count_;
    least_count_ -= swing;
  } else {
    count_ = flow_.emit(count_ == kZero && swing == 0 ? Code::CarryMask : Code::Sbc, count_, term.sign);
    --least_count_;
    most_count_ += swing;
  }
}

Value Sum::add_part(const Term& term, int end) {
  run_chain(term, end, end);
  return flow_.emit(Code::CarryMask);
}

void Sum::add_with_top(const std::vector<Term>& terms, const Number& top) {
  std::for_each(terms.begin(), terms.end() - 1, [this](const Term& term) { add(term); });
  const auto end = static_cast<int>(bytes.size());
  bytes = joined(std::move(bytes), top);
  Term last = terms.back();
  last.bytes.resize(end - last.start, kZero);
  last.bytes.push_back(count_);
  last.bytes.resize(bytes.size() - last.start, sign_of_count());
  run_chain(last, end, static_cast<int>(bytes.size()));
}

void Sum::add_and_keep_carries(const std::vector<Term>& terms, bool one_by_one) {
  for (const Term& term : terms) {
    if (one_by_one) {
      kept_.at(term.subtracts ? 1 : 0) = add_part(term, static_cast<int>(bytes.size()));
    } else {
      add(term);
    }
  }
}

void Sum::pass_carries_to(std::vector<Term>& terms, int start, int end) {
  if (count_ == kZero) {
    for (Term& term : terms) {
      term.bytes = slice(term.bytes, start - term.start, end - start);
      term.start = start;
      term.carry_in = kept_.at(term.subtracts ? 1 : 0);
    }
    return;
  }
  Term carries{.bytes = {count_}, .start = start, .subtracts = counts_borrows, .sign = sign_of_count()};
  carries.bytes.resize(end - start, carries.sign);
  terms.insert(terms.begin() + 1, carries);
}

// The count is small, so a shift or two spreads its sign.
Value Sum::sign_of_count() {
  if (least_count_ == 0) {
    return kZero;
  }
  flow_.begin_step(Timing::WhenNeeded, kSumNote);
  Value sign = count_;
  for (int least = least_count_, most = most_count_; least < -1 || most > 0; least >>= 1, most >>= 1) {
    sign = flow_.emit(Code::Asr, sign);
  }
  return sign;
}

}  // namespace mulbench::avr::kernels
