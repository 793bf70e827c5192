#include "plugins/rainbow/lesson/elimination.h"

#include <algorithm>
#include <stdexcept>

#include <fmt/core.h>

#include "plugins/rainbow/lesson/toy.h"
#include "plugins/rainbow/oracle/field.h"

namespace mulbench::rainbow {
namespace {

// The solution, or nothing if the system is singular.
Bytes eliminate(lesson::Recorder& board, int view, std::vector<Bytes> rows, std::string_view unknowns) {
  const int size = static_cast<int>(rows.size());
  const auto show = [&](int row, int settled) {
    for (int column = 0; column <= size; ++column) {
      const lesson::Place place{view, row * (size + 1) + column};
      board.set(place, hex_of_byte(rows[row][column]),
                column < settled ? kSettledRole : board.look(place).role);
      board.focus(place);
    }
  };
  for (int k = 0; k < size; ++k) {
    const auto pivot =
        std::find_if(rows.begin() + k, rows.end(), [k](const Bytes& row) { return row[k] != 0; });
    if (pivot == rows.end()) {
      board.key_step(
          "A singular system",
          fmt::format("No row is left that has {}, so this system has no single solution. About one "
                      "attempt in 128 ends so. The signer starts again with new salt and vinegar.",
                      unknowns[k]));
      return {};
    }
    if (const int found = static_cast<int>(pivot - rows.begin()); found != k) {
      std::swap(*pivot, rows[k]);
      show(k, k);
      show(found, k);
      board.step(fmt::format("Zero cannot be divided by, so a row that has {} comes up.", unknowns[k]));
    }
    const uint8_t divisor = rows[k][k];
    std::vector<Bytes> unit{{rows[k].begin() + k, rows[k].end()}};
    reduce_rows(unit);
    std::ranges::copy(unit.front(), rows[k].begin() + k);
    show(k, k + 1);
    board.step(
        fmt::format("Divide the row by {:02x}, so that it has {} exactly once. In a field, every byte but "
                    "zero can be divided by.",
                    divisor, unknowns[k]));
    const int last = k + 1 == size ? k - 1 : size - 1;
    for (int row = 0; row < size; ++row) {
      if (row == k) {
        continue;
      }
      const uint8_t factor = rows[row][k];
      add_multiple(rows[row], rows[k], factor);
      show(row, k + 1);
      board.key_step(
          k == 0 && row == last ? fmt::format("Eliminating {}", unknowns[k]) : "",
          fmt::format("Add {0:02x} times the row that has 01 under {1}. Adding is exclusive or, so {0:02x} + "
                      "{0:02x} = 00, and {1} drops out of this row. This is Gaussian elimination.",
                      factor, unknowns[k]));
    }
  }
  Bytes solution;
  std::ranges::transform(rows, std::back_inserter(solution), [](const Bytes& row) { return row.back(); });
  return solution;
}

}  // namespace

bool show_elimination(lesson::Recorder& board, int view, const LayerSystem& system,
                      std::string_view unknowns) {
  if (eliminate(board, view, system.rows, unknowns) != system.oil) {
    throw std::logic_error("the elimination that is shown does not end as the signer's did");
  }
  return !system.oil.empty();
}

}  // namespace mulbench::rainbow
