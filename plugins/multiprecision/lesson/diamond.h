// Long multiplication as a picture: the operands on top, the result below, and between them a brick for each
// byte product, over the two bytes of the result that it adds to.
#pragma once

#include "engine/lesson/recorder.h"
#include "plugins/multiprecision/lesson/data_flow.h"

namespace mulbench::multiprecision {

inline constexpr int kLongestDiamond = 8;  // in bytes of an operand

// The place of a[row] * b[column], or of a[row] * a[column].
struct Brick {
  int row = 0;
  int column = 0;
  bool is_derived = false;  // it multiplies differences, say, and stands in for the product there

  [[nodiscard]] Brick mirror() const { return {column, row}; }
  [[nodiscard]] bool is_at(const Brick& other) const { return row == other.row && column == other.column; }
};

// For each mul in order. Empty for one whose factors do not come from the operands.
using Bricks = std::vector<std::optional<Brick>>;
Bricks bricks_of(const WatchedRun& run, const std::vector<Meaning>& meanings);
bool is_multiplied(const Bricks& bricks, const Brick& place);

class Diamond {
 public:
  Diamond(lesson::Recorder& lesson, lesson::Area area, const WatchedRun& run, const Bricks& bricks);

  void show(const Executed& step, const Meaning& meaning);

 private:
  [[nodiscard]] lesson::Place place_of(const Brick& brick) const;
  void focus_on_byte(const Content& content);
  void show_product(int product);

  lesson::Recorder& lesson_;
  const Bricks& bricks_;
  int bytes_;
  bool is_square_;
  int view_ = 0;
};

}  // namespace mulbench::multiprecision
