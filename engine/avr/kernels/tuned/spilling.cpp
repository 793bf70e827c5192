// Belady's rule, leaning towards the bytes that need no store: when registers run out, the byte that is
// needed again last goes. It goes as of its last use, which frees its register early and can save a copy.
#include <algorithm>
#include <bit>
#include <limits>

#include "engine/avr/kernels/tuned/allocation.h"

namespace mulbench::avr::kernels {
namespace {

constexpr int kNever = std::numeric_limits<int>::max() / 64;
constexpr int kDirtyWeight = 4;
constexpr std::array kCleanWeights{4, 5, 6, 8, 12, 20};
static_assert(std::ssize(kCleanWeights) == kKernelOptions[static_cast<size_t>(KernelChoice::CleanBias)]);

constexpr std::array kLongGaps{kNever, 400, 150, 60};  // in nodes
static_assert(std::ssize(kLongGaps) == kKernelOptions[static_cast<size_t>(KernelChoice::LongGap)]);

// What happens to one operand or result of a node.
struct Use {
  Value value = kZero;
  int next = kNever;  // the node that needs the value next
  bool loads = false;
  bool stores = false;
  bool frees = false;
};

struct Uses {
  Use x, y, out, high;
};

struct ValueState {
  Use* last_use = nullptr;  // while it is in a register
  bool in_memory = false;
  bool is_result = false;
  bool will_be_stored = false;  // very likely, whenever it goes
};

class Spiller {
 public:
  Spiller(const Computation& computation, const CoreRecipe& recipe)
      : computation_(computation),
        uses_(computation.nodes.size()),
        values_(computation.values),
        capacity_(std::popcount(data_registers(recipe))),
        clean_weight_(kCleanWeights.at(recipe[KernelChoice::CleanBias])) {
    const int long_gap = kLongGaps.at(recipe[KernelChoice::LongGap]);
    std::vector<int> next(computation.values, kNever);
    for (int index = static_cast<int>(uses_.size()) - 1; index >= 0; --index) {
      const Node& node = computation.nodes[index];
      uses_[index] = {{node.x, next[node.x]},
                      {node.y, next[node.y]},
                      {node.out, next[node.out]},
                      {node.high, next[node.high]}};
      for (const Value value : {node.x, node.y, node.out, node.high}) {
        values_[value].will_be_stored |= next[value] != kNever && next[value] - index > long_gap;
      }
      next[node.x] = next[node.y] = index;
      for (const Value value : {node.x, node.y}) {
        if (recipe[KernelChoice::BInX] != 0 && computation.is_from_b(value)) {
          last_use_of_x_ = std::max(last_use_of_x_, index);
        } else if (recipe[KernelChoice::DataInZ] != 0 && value != kZero && computation.is_input(value)) {
          last_use_of_z_ = std::max(last_use_of_z_, index);
        }
      }
    }
    for (int value = 0; computation.is_input(value); ++value) {
      values_[value].in_memory = true;
    }
    for (const Value value : computation.result) {
      values_[value].is_result = values_[value].will_be_stored = true;
    }
  }

  std::vector<Action> run() {
    for (now_ = 0; now_ < std::ssize(uses_); ++now_) {
      const Code code = computation_.nodes[now_].code;
      code == Code::Mul ? plan_mul(uses_[now_], computation_.nodes[now_].spare_registers)
                        : plan_other(code, uses_[now_]);
    }
    product_ = {};
    actions_.reserve(2 * uses_.size());
    for (now_ = 0; now_ < std::ssize(uses_); ++now_) {
      write(computation_.nodes[now_], uses_[now_]);
    }
    return std::move(actions_);
  }

 private:
  [[nodiscard]] bool is_held(Value value) const {
    return value == kZero || values_[value].last_use != nullptr;
  }
  [[nodiscard]] bool in_product(Value value) const {
    return value != kZero && (product_[0] == value || product_[1] == value);
  }
  [[nodiscard]] int room() const {
    return capacity_ - (now_ <= last_use_of_x_ ? 2 : 0) - (now_ <= last_use_of_z_ ? 2 : 0) -
           static_cast<int>(held_.size());
  }

  [[nodiscard]] int readiness_to_go(const Use& use) const {
    const ValueState& state = values_[use.value];
    return (use.next - now_) * (state.in_memory || state.will_be_stored ? clean_weight_ : kDirtyWeight);
  }

  [[nodiscard]] Use& victim() const {
    Use* best = nullptr;
    int most = -1;
    for (const Value value : held_) {
      Use* use = values_[value].last_use;
      if (const int readiness = readiness_to_go(*use); readiness > most) {
        most = readiness;
        best = use;
      }
    }
    return *best;
  }

  void release(Use& use) {
    ValueState& state = values_[use.value];
    use.frees = true;
    use.stores = !state.in_memory && (state.is_result || use.next != kNever);
    state.in_memory = true;
    state.last_use = nullptr;
    if (const auto held = std::find(held_.rbegin(), held_.rend(), use.value); held != held_.rend()) {
      held_.erase(held.base() - 1);
    }
    std::ranges::replace(product_, use.value, kZero);
  }

  void make_room(int registers) {
    while (room() < registers) {
      release(victim());
    }
  }

  // Until the node is done, the value counts as needed now.
  void fetch(Use& use) {
    if (!is_held(use.value)) {
      make_room(1);
      use.loads = true;
      held_.push_back(use.value);
      Use& pin = pinned_.at(&use == &uses_[now_].x ? 0 : 1);
      pin = {use.value, now_};
      values_[use.value].last_use = &pin;
    }
  }

  void touch(Use& use) {
    if (use.value != kZero && !use.frees) {
      values_[use.value].last_use = &use;
      if (use.next == kNever) {
        release(use);
      }
    }
  }

  void plan_mul(Uses& uses, int spare_registers) {
    const bool needs_pair = product_[0] != kZero && product_[1] != kZero;
    for (const Value value : product_) {
      if (value != kZero) {
        held_.push_back(value);
      }
    }
    product_ = {};
    make_room(needs_pair ? spare_registers : 0);
    fetch(uses.x);
    fetch(uses.y);
    touch(uses.x);
    if (uses.y.value != uses.x.value) {
      touch(uses.y);
    }
    product_ = {uses.out.value, uses.high.value};
    touch(uses.out);
    touch(uses.high);
  }

  // Of two operands that commute, the one to overwrite.
  [[nodiscard]] auto fitness_to_overwrite(const Use& use) const {
    return std::tuple(use.value != kZero, use.next == kNever, !in_product(use.value),
                      use.next == kNever ? int{is_held(use.value)} : readiness_to_go(use));
  }

  void plan_other(Code code, Uses& uses) {
    Use& x = uses.x;
    Use& y = uses.y;
    if (commutes(code) && fitness_to_overwrite(y) > fitness_to_overwrite(x)) {
      std::swap(x, y);
    }
    fetch(x);
    const bool product_has_room = product_[0] == kZero || product_[1] == kZero;
    if (!is_held(y.value) && product_has_room &&
        (y.next == kNever || (room() == 0 && readiness_to_go(y) >= readiness_to_go(victim())))) {
      y.loads = y.frees = true;
    } else {
      fetch(y);
    }

    const bool overwrites =
        x.value != kZero &&
        (x.next == kNever || (room() == 0 && readiness_to_go(x) >= readiness_to_go(victim())));
    const auto* product_register = std::ranges::find(product_, x.value);
    const bool stays_in_product = overwrites && product_register != product_.end();
    if (overwrites) {
      release(x);
    } else if (uses.out.value != kZero) {
      make_room(1);
    }
    touch(x);
    if (y.value != x.value) {
      touch(y);
    }
    if (stays_in_product) {
      product_[product_register - product_.begin()] = uses.out.value;
    } else if (uses.out.value != kZero) {
      held_.push_back(uses.out.value);
    }
    touch(uses.out);
  }

  void write(Node node, Uses uses) {
    Use& x = uses.x;
    Use& y = uses.y;
    if (commutes(node.code) && y.frees && !x.frees) {
      std::swap(x, y);
    }
    const auto add = [&](Code code, Value from, Value to) -> Action& {
      return actions_.emplace_back(Action{{code, from, kZero, to, kZero, 0, node.note}});
    };
    if (node.code == Code::Mul && product_ != std::array{kZero, kZero}) {
      const bool both = product_[0] != kZero && product_[1] != kZero;
      add(Code::KeepProduct, product_[0] != kZero ? product_[0] : product_[1], kZero).y =
          both ? product_[1] : kZero;
      product_ = {};
    }
    for (const Use* use : {&x, &y}) {
      if (use->loads) {
        const bool briefly = use == &y && y.frees && y.value != x.value && node.code != Code::Mul &&
                             (product_[0] == kZero || product_[1] == kZero);
        add(briefly ? Code::LoadBriefly : Code::Load, kZero, use->value);
      }
      if (use->stores) {
        add(Code::Store, use->value, kZero);
      }
    }
    node.x = x.value;
    node.y = y.value;
    if (overwrites_x(node.code) && !x.frees) {
      add(Code::Copy, x.value, node.out);
      node.x = node.out;
    }
    actions_.push_back({node, x.frees, y.frees,
                        (now_ == last_use_of_x_ ? kPointerX : 0) | (now_ == last_use_of_z_ ? kPointerZ : 0)});

    if (x.frees) {
      std::ranges::replace(product_, x.value, overwrites_x(node.code) ? node.out : kZero);
    }
    if (y.frees) {
      std::ranges::replace(product_, y.value, kZero);
    }
    if (node.code == Code::Mul) {
      product_ = {node.out, node.high};
    }
    for (const Use* use : {&uses.out, &uses.high}) {
      if (use->frees) {  // every value is used or is part of the result, so this one is stored
        add(Code::Store, use->value, kZero).frees_x = true;
        std::ranges::replace(product_, Value{use->value}, kZero);
      }
    }
  }

  const Computation& computation_;
  std::vector<Uses> uses_;  // by node
  std::vector<ValueState> values_;
  int capacity_;
  int clean_weight_;
  int last_use_of_x_ = -1;  // as a pointer, if it holds data afterwards
  int last_use_of_z_ = -1;
  int now_ = 0;
  std::vector<Value> held_;
  std::array<Value, 2> product_{};  // in r0 and r1
  std::array<Use, 2> pinned_;
  std::vector<Action> actions_;
};

}  // namespace

RegisterMask data_registers(const CoreRecipe& recipe) {
  const int lowest = 2 + 2 * recipe[KernelChoice::UnusedPairs];
  const RegisterMask below_y = (1U << pair_of(Pointer::Y).number) - (1U << lowest);
  return (below_y & ~(1U << kZeroRegister)) | (recipe[KernelChoice::DataInZ] != 0 ? kPointerZ : 0);
}

RegisterMask freed_pointers(const std::vector<Action>& actions) {
  RegisterMask freed = 0;
  for (const Action& action : actions) {
    freed |= action.frees_pointers;
  }
  return freed;
}

std::vector<Action> spill(const Computation& computation, const CoreRecipe& recipe) {
  return Spiller(computation, recipe).run();
}

}  // namespace mulbench::avr::kernels
