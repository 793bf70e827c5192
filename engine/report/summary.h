// A chart's figures as a table for people, before it is set in Markdown, LaTeX or HTML.
#pragma once

#include "engine/chart/chart_data.h"
#include "engine/support/table.h"

namespace mulbench {

// Between the thousands of a table that has large numbers.
inline constexpr std::string_view kThinSpace = "\u202f";

struct Summary {
  struct Figure {
    double value = 0;  // unrounded
    std::string text;  // rounded, with its interval
    bool disturbed = false;
  };

  struct Row {
    std::string label;
    Origin origin = Origin::Measured;  // figures of two origins never share a row
    SeriesKind kind = SeriesKind::Ours;
    std::string paper = {};                 // its id
    std::map<size_t, Figure> figures = {};  // by column

    [[nodiscard]] std::string text_at(size_t column) const;
  };

  // Columns that fit side by side, and the rows that have a figure in them.
  struct Block {
    size_t first = 0;
    size_t end = 0;
    std::vector<const Row*> rows = {};
    size_t letters = 0;  // about how wide it is
  };

  std::string caption;
  std::string unit;  // of the values; empty where the columns name their own
  std::string row_heading;
  std::string column_heading;  // over all the columns; empty where they name themselves
  std::vector<std::string> columns;
  std::vector<Row> rows;
  std::vector<std::string> notes;
  std::vector<Paper> papers;  // those whose figures are shown

  [[nodiscard]] std::vector<Block> blocks(size_t letters) const;
};

// Leaves out the hidden series. Throws InputError if no figure is left, or if the series are too many to
// name.
Summary summarise_chart(std::span<const Run* const> runs, const ChartData& chart, const ChartSpec& spec);

// For a spreadsheet: with every digit and no intervals, and with the unit in a column.
Table to_table(const Summary& summary);

std::string to_markdown(const Summary& summary);

// A booktabs table that can be \input into a paper, and that compiles on its own with its bibliography.
std::string to_latex(const Summary& summary);
// The table alone, to paste into a paper.
std::string to_latex_floats(const Summary& summary);

// A paper that has no entry of its own gets one made from its citation.
std::string to_bibtex(std::span<const Paper> papers);

}  // namespace mulbench
