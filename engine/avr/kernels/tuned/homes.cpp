#include "engine/avr/kernels/tuned/homes.h"

#include <algorithm>
#include <limits>

namespace mulbench::avr::kernels {
namespace {

constexpr int kEnd = std::numeric_limits<int>::max();

}  // namespace

Homes::Homes(const Computation& computation, const std::vector<Action>& actions, const CoreRecipe& recipe,
             bool keeps_addresses)
    : homes_(computation.values, {Region::Scratch}), result_(computation.result.size()) {
  for (Value value = 1; computation.is_input(value); ++value) {
    homes_[value] = {computation.is_from_b(value) ? Region::B : Region::A, computation.input_offset(value)};
  }
  for (int byte = 0; byte < std::ssize(computation.result); ++byte) {
    homes_[computation.result[byte]] = {Region::Result, byte};
  }

  std::vector<Stay> stays;
  std::vector<int> last_load(computation.values, 0);
  int last_input_load = 0;
  for (int now = 0; now < std::ssize(actions); ++now) {
    const Action& action = actions[now];
    if (action.code == Code::Load || action.code == Code::LoadBriefly) {
      last_load[action.out] = now;
      last_input_load = computation.is_input(action.out) ? now : last_input_load;
    } else if (action.code == Code::Store && homes_[action.x].region == Region::Result) {
      result_[homes_[action.x].offset].push_back({now, kEnd, action.x});
    } else if (action.code == Code::Store) {
      stays.push_back({now, 0, action.x});
    }
  }
  for (Stay& stay : stays) {
    stay.until = last_load[stay.value];
  }
  if (recipe[KernelChoice::ShortStaysFirst] != 0) {
    // Once the operands are read, Z is free and the frame is as good as the result.
    std::ranges::stable_sort(stays, {}, [&](const Stay& stay) {
      return stay.from > last_input_load ? kEnd : stay.until - stay.from;
    });
  }

  for (Address& home : address_homes_) {
    home = keeps_addresses ? take({0, last_input_load}) : home;
  }
  for (const Stay& stay : stays) {
    homes_[stay.value] = take(stay);
  }
}

// Prefers the place that is needed again soonest.
Address Homes::take(Stay stay) {
  // Until when a place is free, or -1 if the stay does not fit.
  const auto free_until = [&](const Place& place) {
    int until = kEnd;
    for (const Stay& other : place) {
      if (other.from > stay.until) {
        until = std::min(until, other.from);
      } else if (other.until >= stay.from) {
        return -1;
      }
    }
    return until;
  };
  std::pair best{kEnd, -1};
  for (int byte = 0; byte < std::ssize(result_); ++byte) {
    if (const int until = free_until(result_[byte]); until >= 0) {
      best = std::min(best, {until, byte});
    }
  }
  if (best.second >= 0) {
    result_[best.second].push_back(stay);
    return {Region::Result, best.second};
  }
  const auto byte = std::ranges::find_if(frame_, [&](const Place& place) { return free_until(place) >= 0; }) -
                    frame_.begin();
  frame_.resize(std::max<size_t>(frame_.size(), byte + 1));
  frame_[byte].push_back(stay);
  return {Region::Scratch, static_cast<int>(byte)};
}

}  // namespace mulbench::avr::kernels
