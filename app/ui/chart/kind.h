// The kinds of picture. Each is one file, and one entry in the table here.
#pragma once

#include <array>

#include "app/ui/chart/marks.h"

namespace mulbench::ui {

class Panel;

struct Kind {
  bool (*suits)(const ChartData& data, const ChartSpec& spec);
  Marks (*place)(const ChartData& data, const ChartSpec& spec, std::optional<size_t> panel);
  // Sets the panel's scales for its present size, and for these marks, which may include other panels'.
  void (*fit)(Panel& panel, const Marks& marks);
  void (*draw)(Panel& panel);
};

extern const Kind kRowsKind;
extern const Kind kCellsKind;
extern const Kind kDotsKind;
extern const Kind kBarsKind;
extern const Kind kLinesKind;

// The first that suits is taken.
inline constexpr std::array kKinds{&kRowsKind, &kCellsKind, &kDotsKind, &kBarsKind, &kLinesKind};

}  // namespace mulbench::ui
