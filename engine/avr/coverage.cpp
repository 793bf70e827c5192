#include "engine/avr/coverage.h"

namespace mulbench::avr {
namespace {

constexpr int64_t kRare = 64;    // an event that fewer than one input in this many meets
constexpr int kContestants = 8;  // witnesses drawn, of which the rarest wins

}  // namespace

void Coverage::begin_batch(size_t inputs) {
  ++batch_;
  inputs_ += static_cast<int64_t>(inputs);
  novelties_.clear();
}

void Coverage::record(uint32_t address, Event event, const Lanes& lanes, std::span<const Operands> inputs) {
  const int count = count_of(lanes);
  if (count == 0) {
    return;
  }
  const size_t first = address / 2 * kEvents;
  tallies_.resize(std::max(tallies_.size(), first + kEvents));
  const size_t index = first + static_cast<size_t>(event);
  Tally& tally = tallies_[index];
  if (tally.hits == 0) {
    novelties_.push_back({address, first_of(lanes)});
  }
  tally.hits += count;
  if (tally.hits * kRare <= inputs_ && tally.batch != batch_) {
    if (tally.witness < 0) {
      tally.witness = static_cast<int>(witnesses_.size());
      witnesses_.push_back({index});
    }
    witnesses_[tally.witness].input = inputs[first_of(lanes)];
    tally.batch = batch_;
  }
}

const Operands* Coverage::promising_input(plugin::Random& random) const {
  const Witness* best = nullptr;
  for (int round = 0; round < kContestants && !witnesses_.empty(); ++round) {
    const Witness& drawn = witnesses_[random() % witnesses_.size()];
    best = best == nullptr || tallies_[drawn.tally].hits < tallies_[best->tally].hits ? &drawn : best;
  }
  return best == nullptr ? nullptr : &best->input;
}

std::vector<std::pair<uint32_t, Event>> Coverage::one_sided(Event clear, Event set) const {
  std::vector<std::pair<uint32_t, Event>> found;
  for (size_t first = 0; first < tallies_.size(); first += kEvents) {
    const bool was_set = tallies_[first + static_cast<size_t>(set)].hits > 0;
    if (was_set != (tallies_[first + static_cast<size_t>(clear)].hits > 0)) {
      found.emplace_back(2 * first / kEvents, was_set ? clear : set);
    }
  }
  return found;
}

}  // namespace mulbench::avr
