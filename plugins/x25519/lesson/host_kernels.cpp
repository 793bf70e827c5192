#include "plugins/x25519/lesson/host_kernels.h"

#include <algorithm>
#include <thread>

#include "plugins/x25519/lesson/host_dialect.h"

namespace mulbench::x25519 {
namespace on_host {
namespace {

// The memory of a batch of one.
struct Device {
  std::array<u32, 16> inputs{};
  std::array<u32, 8> results{};
  std::array<u32, FOUR_LANE_WORDS> workspace{};

  explicit Device(const Input& input = {}) {
    for (size_t byte = 0; byte < input.first.size(); ++byte) {
      inputs[kFirstOperand + byte / 4] |= u32{input.first[byte]} << 8 * (byte % 4);
      inputs[kSecondOperand + byte / 4] |= u32{input.second[byte]} << 8 * (byte % 4);
    }
  }

  Task task(u32 lane) { return {inputs.data(), results.data(), 1, 0, lane, true, workspace.data()}; }

  [[nodiscard]] x25519::Element result() const {
    x25519::Element bytes;
    for (size_t byte = 0; byte < bytes.size(); ++byte) {
      bytes[byte] = static_cast<uint8_t>(results[byte / 4] >> 8 * (byte % 4));
    }
    return bytes;
  }
};

x25519::Element residue_of(const Limbs& carried) {
  Device device;
  serial::store_product(device.task(0), carried);
  return device.result();
}

// Notes on the step for one bit. A value is named after the operation and the operands that made it.
struct StepLog {
  int wanted_bit = 0;
  int bit = 255;
  WatchedLadderStep step = {};

  [[nodiscard]] bool is_on() const { return bit == wanted_bit; }

  void start_round(RoundKind kind) {
    if (is_on()) {
      step.rounds.push_back({kind});
    }
  }

  void note_swap(int lane, const std::string& a, const Limbs& a_value, const std::string& b,
                 const Limbs& b_value) {
    if (is_on()) {
      step.rounds.back().jobs.push_back({lane, "swap", a + "," + b});
      step.before[a] = residue_of(a_value);
      step.before[b] = residue_of(b_value);
    }
  }

  // Returns the result's name.
  std::string note(int lane, const std::string& left, const char* sign, const std::string& right,
                   const Limbs& value) {
    static const Facts kNames{{"x2+z2", "A"}, {"x2−z2", "B"},  {"x3+z3", "C"},  {"x3−z3", "D"},
                              {"A²", "AA"},   {"B²", "BB"},    {"AA−BB", "E"},  {"D·A", "DA"},
                              {"C·B", "CB"},  {"DA+CB", "S"},  {"DA−CB", "T"},  {"S²", "x3"},
                              {"T²", "TT"},   {"x1·TT", "z3"}, {"TT·x1", "z3"}, {"AA·BB", "x2"},
                              {"E·c", "Ec"},  {"Ec+AA", "F"},  {"E·F", "z2"}};
    if (!is_on()) {
      return {};
    }
    const std::string expression = left == right ? left + "²" : left + sign + right;
    const std::string& name = kNames.at(expression);
    step.rounds.back().jobs.push_back({lane, name, expression});
    if (step.before.contains(name)) {
      step.after[name] = residue_of(value);
    }
    return name;
  }
};

thread_local StepLog step_log;

namespace one_lane {

struct Element {
  Limbs value;
  std::string name = {};
};

Element noted(RoundKind kind, const std::string& left, const char* sign, const Element& right,
              const Limbs& value) {
  step_log.start_round(kind);
  return {value, step_log.note(0, left, sign, right.name, value)};
}

Element add(const Element& a, const Element& b) {
  return noted(RoundKind::Add, a.name, "+", b, serial::add(a.value, b.value));
}

Element subtract(const Element& a, const Element& b) {
  return noted(RoundKind::Subtract, a.name, "−", b, serial::subtract(a.value, b.value));
}

Element multiply(const Element& a, const Element& b) {
  return noted(RoundKind::Multiply, a.name, "·", b, serial::multiply(a.value, b.value));
}

Element square(const Element& a) {
  return noted(RoundKind::Multiply, a.name, "·", a, serial::square(a.value));
}

// An addition, as in step_counts.cpp.
Element scale_and_add(const Element& a, u32 factor, const Element& addend) {
  return noted(RoundKind::Add, a.name + "c", "+", addend,
               serial::scale_and_add(a.value, factor, addend.value));
}

// A step starts with two swaps: of x2 and x3, and then of z2 and z3.
void swap_if(u32 swap, Element* a, Element* b) {
  thread_local bool is_x = false;
  is_x = !is_x;
  serial::swap_if(swap, &a->value, &b->value);
  a->name = is_x ? "x2" : "z2";
  b->name = is_x ? "x3" : "z3";
  step_log.bit -= is_x ? 1 : 0;
  step_log.step.swapped |= step_log.is_on() && swap != 0;
  step_log.start_round(RoundKind::Swap);
  step_log.note_swap(0, a->name, a->value, b->name, b->value);
}

Element invert(const Element& z) {
  --step_log.bit;
  return {serial::invert(z.value)};
}

Element load_element(Task task, u32 operand, u32 top_mask) {
  return {serial::load_element(task, operand, top_mask), "x1"};
}

Element small_element(Task task, u32 value) {
  return {serial::small_element(task, value)};
}

void store_product(Task task, const Element& product) {
  serial::store_product(task, product.value);
}

// clang-format off
#include "plugins/x25519/gpu/kernels/ladder_step.cuh"
#include "plugins/x25519/gpu/kernels/ladder.cuh"
// clang-format on

}  // namespace one_lane

// No lane reads what another writes in the same round, so here they take turns.
namespace four_lane {

using serial::Element, serial::Job, serial::job, serial::read_slot, serial::write_slot;
using serial::invert, serial::load_element, serial::multiply, serial::small_element, serial::store_product;

// As a plain number, so that a call with it does not also find the rounds of `serial`.
constexpr Job kIdle = serial::kIdle;

thread_local std::map<u32, std::string> slot_names;

template <auto RunLane, typename... Jobs>
void run_round(RoundKind kind, const char* sign, Task task, Jobs... jobs) {
  step_log.start_round(kind);
  task.lane = 0;
  for (const Job own : {jobs...}) {
    RunLane(task, jobs...);
    if (own != kIdle && step_log.is_on()) {
      slot_names[own >> 16] = step_log.note(static_cast<int>(task.lane), slot_names[own >> 8 & 0xff], sign,
                                            slot_names[own & 0xff], read_slot(task, own >> 16));
    }
    ++task.lane;
  }
}

void add_round(Task task, Job lane_0, Job lane_1) {
  run_round<serial::add_round>(RoundKind::Add, "+", task, lane_0, lane_1);
}

void subtract_round(Task task, Job lane_0, Job lane_1) {
  run_round<serial::subtract_round>(RoundKind::Subtract, "−", task, lane_0, lane_1);
}

void multiply_round(Task task, Job lane_0, Job lane_1, Job lane_2, Job lane_3) {
  run_round<serial::multiply_round>(RoundKind::Multiply, "·", task, lane_0, lane_1, lane_2, lane_3);
}

void swap_round(Task task, u32 swap, u32 x2, u32 x3, u32 z2, u32 z3) {
  for (task.lane = 0; task.lane < 2; ++task.lane) {
    serial::swap_round(task, swap, x2, x3, z2, z3);
  }
  --step_log.bit;
  if (step_log.is_on()) {
    step_log.step.swapped = swap != 0;
    step_log.start_round(RoundKind::Swap);
    step_log.note_swap(0, slot_names[x2] = "x2", read_slot(task, x2), slot_names[x3] = "x3",
                       read_slot(task, x3));
    step_log.note_swap(1, slot_names[z2] = "z2", read_slot(task, z2), slot_names[z3] = "z3",
                       read_slot(task, z3));
  }
}

// clang-format off
#include "plugins/x25519/gpu/kernels/four_lane_step.cuh"
#include "plugins/x25519/gpu/kernels/four_lane_ladder.cuh"
// clang-format on

}  // namespace four_lane

WatchedLadderStep watch_step(void (*run)(Task), const Input& input, int bit) {
  Device device(input);
  step_log = {bit};
  run(device.task(0));
  step_log.step.result = device.result();
  return step_log.step;
}

}  // namespace
}  // namespace on_host

WatchedLadderStep watch_one_lane_step(const Input& input, int bit) {
  return on_host::watch_step(on_host::one_lane::run_scalar_multiply, input, bit);
}

WatchedLadderStep watch_four_lane_step(const Input& input, int bit) {
  namespace team = on_host::four_lane;
  team::slot_names = {{team::kX1, "x1"}, {team::kA24, "c"}};
  return on_host::watch_step(team::run_scalar_multiply, input, bit);
}

WatchedFieldProduct watch_one_lane_product(const Input& input) {
  using namespace on_host;
  WatchedFieldProduct product;
  Device device(input);
  const Task task = device.task(0);
  lane_state = {nullptr, &product.terms.emplace_back()};
  const Limbs carried = serial::multiply(serial::load_element(task, kFirstOperand, ALL_256_BITS),
                                         serial::load_element(task, kSecondOperand, ALL_256_BITS));
  lane_state = {};
  std::ranges::copy(carried.limb, product.limbs.begin());
  product.result = residue_of(carried);
  return product;
}

WatchedFieldProduct watch_ten_lane_product(const Input& input) {
  using namespace on_host;
  constexpr u32 kLanes = 10;
  WatchedFieldProduct product;
  product.terms.resize(kLanes);
  Device device(input);
  std::barrier<> barrier(kLanes);
  const auto run_lane = [&](u32 lane) {
    const Task task = device.task(lane);
    lane_state = {&barrier, &product.terms[lane]};
    const ten_lane::Element own =
        ten_lane::multiply(ten_lane::load_element(task, kFirstOperand, ALL_256_BITS),
                           ten_lane::load_element(task, kSecondOperand, ALL_256_BITS));
    ten_lane::store_product(task, own);
    product.limbs[lane] = own.limb;
    if (lane == 0) {
      product.barriers = lane_state.barriers;
    }
  };
  std::vector<std::jthread> lanes;
  try {
    while (lanes.size() < kLanes) {
      lanes.emplace_back(run_lane, static_cast<u32>(lanes.size()));
    }
  } catch (const std::exception&) {
    // Those that did start would wait for the others for ever.
    for (size_t missing = lanes.size(); missing < kLanes; ++missing) {
      barrier.arrive_and_drop();
    }
    throw;
  }
  lanes.clear();
  product.result = device.result();
  return product;
}

}  // namespace mulbench::x25519
