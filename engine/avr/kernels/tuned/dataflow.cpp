#include "engine/avr/kernels/tuned/dataflow.h"

#include <algorithm>
#include <numeric>
#include <span>

namespace mulbench::avr::kernels {

Number slice(const Number& number, int start, int count) {
  Number part(count, kZero);
  for (int byte = 0; byte < count && start + byte < std::ssize(number); ++byte) {
    part[byte] = number[start + byte];
  }
  return part;
}

Number joined(Number low, const Number& high) {
  low.insert(low.end(), high.begin(), high.end());
  return low;
}

Dataflow::Dataflow(int bytes) : bytes_(bytes), step_of_(1 + 2 * bytes, -1) {}

Number Dataflow::operand(int index) const {
  Number number(bytes_);
  std::iota(number.begin(), number.end(), 1 + index * bytes_);
  return number;
}

void Dataflow::begin_step(Timing timing, const char* note) {
  const auto next = static_cast<int>(nodes_.size());
  steps_.push_back({next, next, timing, note});
}

Value Dataflow::new_value() {
  step_of_.push_back(static_cast<int>(steps_.size()) - 1);
  return static_cast<Value>(step_of_.size() - 1);
}

Value Dataflow::emit(Code code, Value x, Value y) {
  nodes_.push_back({code, x, y, code == Code::SetCarry ? kZero : new_value(), kZero, 0, steps_.back().note});
  ++steps_.back().end_node;
  return nodes_.back().out;
}

Number Dataflow::multiply(Value x, Value y, int spare_registers) {
  const Value low = emit(Code::Mul, x, y);
  nodes_.back().high = new_value();
  nodes_.back().spare_registers = spare_registers;
  return {low, nodes_.back().high};
}

// Appends a step, after whatever it needs that has not run yet.
void Dataflow::place(int step, std::vector<bool>& placed, std::vector<Node>& order) const {
  if (step < 0 || placed[step]) {
    return;
  }
  placed[step] = true;
  auto first = nodes_.begin() + steps_[step].first_node;
  const auto end = nodes_.begin() + steps_[step].end_node;
  for (auto node = first; node != end; ++node) {
    place(step_of_[node->x], placed, order);
    place(step_of_[node->y], placed, order);
  }
  if (first != end && first->code == Code::SetCarry && !order.empty() &&
      order.back().code == Code::CarryMask && order.back().out == first->y) {
    order.pop_back();  // the carry is still in the flag
    ++first;
  }
  order.insert(order.end(), first, end);
}

Computation Dataflow::schedule(Number result) const {
  // For each step, the last of the steps in order that it has to wait for.
  const auto steps = static_cast<int>(steps_.size());
  std::vector<int> waits_for(steps, 0);
  std::vector<int> first_use(step_of_.size(), 0);
  std::vector<int> last_use(step_of_.size(), 0);
  std::vector<std::pair<int, int>> agenda;
  for (int step = 0; step < steps; ++step) {
    const Timing timing = steps_[step].timing;
    const auto nodes = std::span(nodes_).first(steps_[step].end_node).subspan(steps_[step].first_node);
    int& wait = waits_for[step];
    for (const Node& node : nodes) {
      for (const Value value : {node.x, node.y}) {
        wait = std::max({wait, step_of_[value] < 0 ? 0 : waits_for[step_of_[value]],
                         timing == Timing::AfterFirstUse ? first_use[value] : 0,
                         timing == Timing::AfterLastUse ? last_use[value] : 0});
      }
    }
    if (timing == Timing::InOrder) {
      wait = step;
      for (const Node& node : nodes) {
        for (const Value value : {node.x, node.y}) {
          first_use[value] = first_use[value] == 0 ? step : first_use[value];
          last_use[value] = step;
        }
      }
      first_use[kZero] = last_use[kZero] = 0;
    }
    // Asking for the last step first takes each piece through all of its sums before the next piece.
    agenda.emplace_back(steps_[step].timing == Timing::WhenNeeded ? steps : waits_for[step], -step);
  }
  std::ranges::sort(agenda);

  Computation computation{bytes_, static_cast<int>(step_of_.size()), {}, std::move(result)};
  computation.nodes.reserve(nodes_.size());
  std::vector<bool> placed(steps);
  for (const auto& [turn, negated_step] : agenda) {
    place(turn < steps && steps_[turn].timing == Timing::InOrder ? turn : -1, placed, computation.nodes);
    place(-negated_step, placed, computation.nodes);
  }
  return computation;
}

CarryChain::CarryChain(Dataflow& flow, bool subtracts, Pace pace, const char* note)
    : flow_(flow), subtracts_(subtracts), pace_(pace), note_(note) {
  flow_.begin_step(pace_.timing, note_);
}

void CarryChain::carry_in(Value mask) {
  flow_.emit(Code::SetCarry, kZero, mask);
  may_carry_ = true;
}

void CarryChain::reach(int position) {
  if (may_carry_ && pace_.piece > 0 && position % pace_.piece == 0) {
    const Value carry = flow_.emit(Code::CarryMask);
    flow_.begin_step(pace_.timing, note_);
    carry_in(carry);
  }
}

Value CarryChain::next(Value x, Value y) {
  if (may_carry_) {
    return flow_.emit(subtracts_ ? Code::Sbc : Code::Adc, x, y);
  }
  if (y == kZero || (x == kZero && !subtracts_)) {
    return y == kZero ? x : y;
  }
  may_carry_ = true;
  return flow_.emit(subtracts_ ? Code::Sub : Code::Add, x, y);
}

Number CarryChain::next(Number x, const Number& y) {
  for (int byte = 0; byte < std::ssize(x); ++byte) {
    reach(byte);
    x[byte] = next(x[byte], byte < std::ssize(y) ? y[byte] : kZero);
  }
  return x;
}

}  // namespace mulbench::avr::kernels
