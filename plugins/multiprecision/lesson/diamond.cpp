#include "plugins/multiprecision/lesson/diamond.h"

#include <algorithm>

#include <fmt/core.h>

namespace mulbench::multiprecision {

bool is_multiplied(const Bricks& bricks, const Brick& place) {
  return std::ranges::any_of(bricks,
                             [&](const std::optional<Brick>& brick) { return brick && brick->is_at(place); });
}

// A product of the differences a[i] - a[i + h] and b[j] - b[j + h] has the weight of a[i] * b[j + h].
Bricks bricks_of(const WatchedRun& run, const std::vector<Meaning>& meanings) {
  Bricks bricks;
  for (size_t index = 0; index < meanings.size(); ++index) {
    if (run.executed[index].kind() != avr::Kind::Multiplies) {
      continue;
    }
    Content first = meanings[index].target;
    Content second = meanings[index].source;
    if (!first.is_factor() || !second.is_factor()) {
      bricks.emplace_back();
      continue;
    }
    if (std::pair(second.operand, second.low) < std::pair(first.operand, first.low)) {
      std::swap(first, second);
    }
    Brick brick{first.low, second.high, first.holds == Holds::Derived || second.holds == Holds::Derived};
    if (run.operands.b.empty() && is_multiplied(bricks, brick)) {
      std::swap(brick.row, brick.column);
    }
    bricks.emplace_back(brick);
  }
  return bricks;
}

// The cells are the bricks, then the bytes of the result, of a and of b.
Diamond::Diamond(lesson::Recorder& lesson, lesson::Area area, const WatchedRun& run, const Bricks& bricks)
    : lesson_(lesson),
      bricks_(bricks),
      bytes_(static_cast<int>(run.operands.a.size())),
      is_square_(run.operands.b.empty()) {
  // Long operands make a diamond too tall for its text. They get a table, with a row for each byte of a.
  const bool is_table = bytes_ > kLongestDiamond;
  lesson::View view{lesson::ViewKind::Grid,
                    is_square_ ? "a and a² in hex, and the byte products in order"
                               : "a, b and a·b in hex, and the byte products in order",
                    area};
  const int height = is_table ? 1 : (bytes_ + 3) / 5;  // of a row of bytes, in bricks
  const int top = (is_square_ ? 1 : 2) * height;
  const int right = (is_table ? bytes_ : 2 * bytes_) - 1;
  for (int row = 0; row < bytes_; ++row) {
    for (int column = 0; column < bytes_; ++column) {
      view.cells.push_back(
          {.area = is_table ? lesson::Area{right - column, top + row}
                            : lesson::Area{right - 1 - row - column, top + bytes_ - 1 + row - column, 2, 1}});
    }
  }
  for (int byte = 0; byte < 2 * bytes_; ++byte) {
    view.cells.push_back({.area = is_table
                                      ? lesson::Area{right - byte % bytes_, top + bytes_ + 1 - byte / bytes_}
                                      : lesson::Area{right - byte, top + right, 1, height}});
  }
  int y = 0;
  for (const Bytes* operand : {&run.operands.a, &run.operands.b}) {
    for (int byte = 0; byte < std::ssize(*operand); ++byte) {
      view.cells.push_back({.look = {fmt::format("{:02x}", (*operand)[byte]), "operand"},
                            .area = {right - byte, y, 1, height}});
    }
    y += height;
  }
  view_ = lesson.add_view(std::move(view));
}

lesson::Place Diamond::place_of(const Brick& brick) const {
  return {view_, brick.row * bytes_ + brick.column};
}

void Diamond::focus_on_byte(const Content& content) {
  if (content.holds == Holds::Operand) {
    lesson_.focus({view_, bytes_ * (bytes_ + (content.operand == 'a' ? 2 : 3)) + content.low});
  }
}

void Diamond::show_product(int product) {
  if (const std::optional<Brick>& brick = bricks_[product]) {
    const bool is_self = is_square_ && brick->row == brick->column;
    lesson_.set(place_of(*brick), std::to_string(product + 1),
                brick->is_derived ? "derived"
                : is_self         ? "square"
                                  : "product");
    if (is_square_ && !brick->is_derived && !is_multiplied(bricks_, brick->mirror())) {
      lesson_.set_role(place_of(brick->mirror()), "skipped");
    }
  }
  for (int cell = 0; product + 1 == std::ssize(bricks_) && cell < bytes_ * bytes_; ++cell) {
    if (lesson_.look({view_, cell}).role.empty()) {
      lesson_.set_role({view_, cell}, "skipped");
    }
  }
}

void Diamond::show(const Executed& step, const Meaning& meaning) {
  if (step.kind() == avr::Kind::Multiplies) {
    show_product(meaning.product);
    focus_on_byte(meaning.target);
    focus_on_byte(meaning.source);
  } else if (step.kind() == avr::Kind::Loads) {
    focus_on_byte(meaning.made);
  } else if (meaning.result_byte >= 0) {
    const lesson::Place place{view_, bytes_ * bytes_ + meaning.result_byte};
    lesson_.set(place, fmt::format("{:02x}", step.before.at(step.instruction.r)),
                meaning.is_final ? "final" : "sum");
    lesson_.focus(place);
  }
  if (meaning.product >= 0 && bricks_[meaning.product]) {
    const lesson::Place place = place_of(*bricks_[meaning.product]);
    lesson_.focus(place);
    if (meaning.purpose == Purpose::AddsProductAgain) {
      lesson_.set_role(place, "again");
    }
  }
}

}  // namespace mulbench::multiprecision
