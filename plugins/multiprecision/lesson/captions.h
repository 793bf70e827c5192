// What the lesson says about a run.
#pragma once

#include "plugins/multiprecision/lesson/diamond.h"

namespace mulbench::multiprecision {

struct Story {
  WatchedRun run;
  std::vector<Meaning> meanings;
  Bricks bricks;

  [[nodiscard]] int length() const { return static_cast<int>(meanings.size()); }
  [[nodiscard]] bool is_square() const { return run.operands.b.empty(); }
  [[nodiscard]] bool multiplies_at(int index) const {
    return run.executed[index].kind() == avr::Kind::Multiplies;
  }
  // Among the instructions from `first` through `last`.
  [[nodiscard]] int count(Purpose purpose, int first, int last) const;
  // "a[0]·a[1]"
  [[nodiscard]] std::string product_name(int product) const;
};

Story story_of(WatchedRun run);

std::string instruction_caption(const Story& story, int index);
// For the instructions from `first` through `last`, which make and add a product or do one other job.
std::string stretch_caption(const Story& story, int first, int last);

struct KeyStep {
  std::string title;
  std::string caption;
};

// By the instruction that they follow. The opening is at -1.
std::map<int, KeyStep> key_steps(const Story& story);

// "1 cycle", "2 cycles"
std::string counted(int64_t count, const std::string& noun);

}  // namespace mulbench::multiprecision
