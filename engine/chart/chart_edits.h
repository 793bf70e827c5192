// What a user changes by hand in a figure: its words, and the names, order and look of its series.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace mulbench {

inline constexpr std::array kLegendPlaces{"auto",      "right",       "below",        "top-left",
                                          "top-right", "bottom-left", "bottom-right", "none"};
inline constexpr std::array kMarkerNames{"circle",   "square",        "triangle",       "diamond",
                                         "pentagon", "triangle-down", "triangle-right", "star"};
inline constexpr std::array kLineNames{"solid", "dashed", "dotted", "dash-dot"};

// What is left empty stays as it would be.
struct SeriesEdit {
  std::string label = {};
  std::string colour = {};  // #rrggbb
  std::string marker = {};
  std::string line = {};

  bool operator==(const SeriesEdit&) const = default;
};

// A series is given by its name, or by the name's first part.
struct ChartEdits {
  std::optional<std::string> title = std::nullopt;
  std::optional<std::string> x_label = std::nullopt;  // across the picture
  std::optional<std::string> y_label = std::nullopt;
  std::optional<std::string> caption = std::nullopt;
  std::string legend = kLegendPlaces.front();
  bool bar_values = true;
  std::vector<std::string> order = {};  // these come first
  std::map<std::string, SeriesEdit> series = {};

  // The words describe one chart, and the rest suits any chart of the same runs.
  [[nodiscard]] ChartEdits without_words() const;
  bool operator==(const ChartEdits&) const = default;
};

std::string to_text(const ChartEdits& edits);
// No edits, for text that is not from to_text().
ChartEdits edits_from_text(const std::string& text);

struct ChartSeries;
struct ChartData;

// Whether the text is the series's name or label, or the first part of either.
bool is_called(const ChartSeries& series, const std::string& text);
// A series keeps its credit, so that no name passes a published or emulated figure off as a measured one.
void edit_series(const ChartEdits& edits, ChartSeries& series);
// Its place in the user's order, or else past the end.
size_t place_in_order(const ChartEdits& edits, const ChartSeries& series);
// Puts the series in order. Where the ticks name them, the ticks follow, and take their new names.
void arrange_series(const ChartEdits& edits, ChartData& chart);

}  // namespace mulbench
