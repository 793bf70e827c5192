// Builds a trace while the real code runs: change cells, count, then close the step with its caption.
#pragma once

#include "engine/lesson/trace.h"

namespace mulbench::lesson {

// The cell in row r and column c is number r * columns + c.
View grid(std::string title, Area area, int rows, int columns);
// A cell for each label, as registers, a waveform and bars have.
View labelled(ViewKind kind, std::string title, Area area, const std::vector<std::string>& labels);

// The same, as the lines of a sum that is worked by hand.
View worksheet(std::string title, Area area, const std::vector<std::string>& labels);

class Recorder {
 public:
  explicit Recorder(std::vector<Role> roles);

  // Both return the index by which the other members know it. Counters come before the first step.
  int add_view(View view);
  int add_counter(Counter counter);
  // Adds a cell that is blank until this step, and puts it in focus: an operation in a lane, a line of a log.
  Place append(int view, Cell cell);

  // A change that leaves the cell as it was is not recorded. All throw std::out_of_range for no such cell.
  void set(Place place, std::string text, std::string role);
  void set_text(Place place, std::string text);
  void set_role(Place place, std::string role);
  void focus(Place place);
  // Sets a cell, and puts it in focus.
  void write(Place place, std::string text, std::string role);
  [[nodiscard]] const Look& look(Place place) const;

  void count(int counter, int64_t more = 1) { counts_.at(counter) += more; }
  void set_count(int counter, int64_t total) { counts_.at(counter) = total; }
  [[nodiscard]] int64_t total(int counter) const { return counts_.at(counter); }

  // Both close a step with all that was done since the last. They throw std::length_error past kMaxSteps.
  void step(std::string caption) { key_step({}, std::move(caption)); }
  void key_step(std::string title, std::string caption);

  // `input` and `result` are the lines that `eval` takes and gives at `point`.
  [[nodiscard]] Trace finish(Point point, Facts input, Facts result);

 private:
  Trace trace_;
  std::vector<std::vector<Look>> looks_;
  std::map<Place, Look> before_;  // of the cells set since the last step
  std::vector<Place> focus_;
  std::vector<int64_t> counts_;
};

}  // namespace mulbench::lesson
