// A product leaves r1:r0 in one cycle if an aligned pair is free, and in two if not. Whether one is free
// depends on choices made long before, so this is a beam search over them.
#include <algorithm>
#include <bit>
#include <stdexcept>

#include "engine/avr/kernels/tuned/allocation.h"

namespace mulbench::avr::kernels {
namespace {

constexpr int kRegisters = 32;
constexpr RegisterMask kEvenRegisters = 0x55555555;
// Pairs are judged by how long one half stays idle, up to this many instructions ahead.
constexpr int kHorizon = 48;
constexpr int kMovePenalty = 64;

// Where an action puts what it makes.
struct Choice {
  uint8_t out = 0;
  uint8_t high = 0;
  uint8_t refuge = 0;  // if not 0, the byte that is in the way in the pair moves here first
};

struct Assignment {
  std::array<Value, kRegisters> holds{};
  std::array<int, kRegisters> busy_until{};
  RegisterMask free = 0;
  int extra_moves = 0;
  int history = -1;

  [[nodiscard]] uint8_t find(Value value) const {
    return value == kZero ? kZeroRegister : std::ranges::find(holds, value) - holds.begin();
  }

  void put(uint8_t reg, Value value, int until) {
    holds.at(reg) = value;
    busy_until[reg] = until;
    free &= ~(1U << reg);
  }

  void drop(uint8_t reg) {
    holds.at(reg) = kZero;
    busy_until[reg] = 0;
    free |= reg < 2 ? 0 : 1U << reg;
  }
};

// For each action, when the registers of its results come free, if each sum takes the place of its x.
std::vector<std::array<int, 2>> find_ends(const std::vector<Action>& actions) {
  std::vector<int> end_of(1 + std::ranges::max(actions, {}, &Action::out).out + 1);  // a high byte is out + 1
  std::vector<std::array<int, 2>> ends(actions.size());
  for (int index = static_cast<int>(actions.size()) - 1; index >= 0; --index) {
    const Action& action = actions[index];
    const bool keeps = action.code == Code::KeepProduct;
    ends[index] = {end_of[keeps ? action.x : action.out], end_of[keeps ? action.y : action.high]};
    if (action.frees_y) {
      end_of[action.y] = index;
    }
    if (action.frees_x) {
      end_of[action.x] = overwrites_x(action.code) ? ends[index][0] : index;
    }
  }
  return ends;
}

// What is in r0 and r1 is the same in every assignment, so any of them can tell.
bool offers_choice(const Assignment& state, const Action& action) {
  if (overwrites_x(action.code)) {
    const auto in_product = [&](Value value) { return value == state.holds[0] || value == state.holds[1]; };
    return commutes(action.code) && action.frees_y && !in_product(action.x) && !in_product(action.y);
  }
  return action.code == Code::Load || action.code == Code::Copy || action.code == Code::CarryMask ||
         action.code == Code::KeepProduct;
}

Choice only_choice(const Assignment& state, const Action& action) {
  if (overwrites_x(action.code)) {
    return {state.find(action.x)};
  }
  return {static_cast<uint8_t>(action.code == Code::LoadBriefly && state.holds[0] != kZero ? 1 : 0), 1};
}

void list_choices(const Assignment& state, const Action& action, std::vector<Choice>& choices) {
  choices.clear();
  if (overwrites_x(action.code)) {
    choices = {{state.find(action.x)}, {state.find(action.y)}};
    return;
  }
  // Free pairs are all alike. The highest is the least likely to need saving.
  const RegisterMask pairs = state.free & (state.free >> 1U) & kEvenRegisters;
  const RegisterMask singles = state.free & ~(pairs | pairs << 1U);
  const auto pair = static_cast<uint8_t>(std::bit_width(pairs) - 1);
  const bool needs_two = action.code == Code::KeepProduct && action.y != kZero;
  if (pairs != 0) {
    choices.push_back({pair, static_cast<uint8_t>(pair + 1)});
  }
  for (RegisterMask left = needs_two && pairs != 0 ? 0 : singles; left != 0; left &= left - 1) {
    const auto reg = static_cast<uint8_t>(std::countr_zero(left));
    if (!needs_two) {
      choices.push_back({reg});
      continue;
    }
    // Two moves either way. Clearing a pair pays again if the pair comes free as a whole.
    for (RegisterMask others = singles & ~(1U << reg); others != 0; others &= others - 1) {
      const auto other = static_cast<uint8_t>(std::countr_zero(others));
      choices.push_back({reg, other});
      if (state.holds.at(reg ^ 1U) != kZero) {
        choices.push_back({static_cast<uint8_t>(reg & ~1U), static_cast<uint8_t>(reg | 1U), other});
      }
    }
  }
}

uint8_t in_the_way(const Assignment& state, Choice choice) {
  return state.holds.at(choice.out) != kZero ? choice.out : choice.high;
}

void apply(Assignment& state, const Action& action, Choice choice, std::array<int, 2> ends) {
  const bool keeps = action.code == Code::KeepProduct;
  if (choice.refuge != 0) {
    const uint8_t reg = in_the_way(state, choice);
    state.put(choice.refuge, state.holds.at(reg), state.busy_until.at(reg));
    ++state.extra_moves;
  }
  if (action.frees_y || (keeps && action.y != kZero)) {
    state.drop(state.find(action.y));
  }
  if (action.frees_x || keeps || overwrites_x(action.code)) {
    state.drop(state.find(action.x));
  }
  const Value out = keeps ? action.x : action.out;
  const Value high = keeps ? action.y : action.high;
  if (out != kZero) {
    state.put(choice.out, out, ends[0]);
  }
  if (high != kZero) {
    state.put(choice.high, high, ends[1]);
    state.extra_moves += choice.out % 2 == 0 && choice.high == choice.out + 1 ? 0 : 1;
  }
  state.free |= action.frees_pointers;
}

// Lower is better. The second number is the same for assignments that pair the same values.
std::pair<int, uint32_t> rank(const Assignment& state, int now) {
  int penalty = kMovePenalty * state.extra_moves;
  uint32_t pairing = 0;
  for (int reg = 2; reg < kRegisters; reg += 2) {
    const auto wait = [&](int half) { return std::clamp(state.busy_until[half] - now, 0, kHorizon); };
    penalty += std::abs(wait(reg) - wait(reg + 1));
    const auto [low, high] = std::minmax(state.holds[reg], state.holds[reg + 1]);
    const uint32_t mixed = (low * 0x10001U + high * 0x9e3779b1U) * 0x85ebca6bU;
    pairing += mixed ^ (mixed >> 15U);
  }
  return {penalty, pairing};
}

// Returns the best choices, the last first.
std::vector<Choice> search(const std::vector<Action>& actions, const std::vector<std::array<int, 2>>& ends,
                           const Assignment& start, int beam) {
  std::vector<std::pair<int, Choice>> histories;  // each with the one before it
  std::vector<Assignment> states{start};
  std::vector<Assignment> successors;
  std::vector<std::pair<std::pair<int, uint32_t>, size_t>> ranking;
  std::vector<Choice> choices;
  for (int now = 0; now < std::ssize(actions); ++now) {
    if (!offers_choice(states.front(), actions[now])) {
      for (Assignment& state : states) {
        apply(state, actions[now], only_choice(state, actions[now]), ends[now]);
      }
      continue;
    }
    successors.clear();
    for (const Assignment& state : states) {
      list_choices(state, actions[now], choices);
      for (const Choice choice : choices) {
        apply(successors.emplace_back(state), actions[now], choice, ends[now]);
        successors.back().history = static_cast<int>(histories.size());
        histories.emplace_back(state.history, choice);
      }
    }
    if (successors.empty()) {
      throw std::logic_error("the generator ran out of registers");
    }
    if (successors.size() == states.size()) {
      std::swap(states, successors);
      continue;
    }
    ranking.clear();
    for (size_t index = 0; index < successors.size(); ++index) {
      ranking.emplace_back(rank(successors[index], now), index);
    }
    std::ranges::sort(ranking);
    states.clear();
    for (size_t place = 0; place < ranking.size() && std::ssize(states) < beam; ++place) {
      if (place == 0 || ranking[place].first != ranking[place - 1].first) {
        states.push_back(successors[ranking[place].second]);
      }
    }
  }
  std::vector<Choice> best;
  for (int history = std::ranges::min_element(states, {}, &Assignment::extra_moves)->history; history >= 0;
       history = histories[history].first) {
    best.push_back(histories[history].second);
  }
  return best;
}

}  // namespace

void assign_registers(std::vector<Action>& actions, const CoreRecipe& recipe, int beam) {
  Assignment state{.free = data_registers(recipe) & ~freed_pointers(actions)};
  const std::vector<std::array<int, 2>> ends = find_ends(actions);
  std::vector<Choice> choices = search(actions, ends, state, beam);
  for (size_t index = 0; index < actions.size(); ++index) {
    Action& action = actions[index];
    Choice choice = only_choice(state, action);
    if (offers_choice(state, action)) {
      choice = choices.back();
      choices.pop_back();
    }
    action.x_register = state.find(action.x);
    action.y_register = state.find(action.y);
    action.out_register = choice.out;
    action.high_register = choice.high;
    if (choice.refuge != 0) {
      action.first = Instruction{Op::Mov, choice.refuge, in_the_way(state, choice)};
    }
    apply(state, action, choice, ends[index]);
  }
}

}  // namespace mulbench::avr::kernels
