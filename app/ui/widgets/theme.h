// The colours of the window and its charts.
#pragma once

#include <array>
#include <cstdint>

#include <QColor>

namespace mulbench::ui {

struct Theme {
  QColor window;
  QColor surface;  // behind charts, tables and fields
  QColor stripe;   // every other row, and what the pointer is over
  QColor border;
  QColor grid;
  QColor text;
  QColor muted;
  QColor disabled;
  QColor accent;
  QColor on_accent;
  QColor selection;
  QColor danger;
  QColor danger_surface;
  QColor peer;
  // Okabe and Ito's colour-blind-safe set, shifted to a contrast of 3:1 or more against `surface`.
  std::array<QColor, 8> series;
};

enum class ThemeChoice : uint8_t { System, Light, Dark };

const Theme& light_theme();
const Theme& dark_theme();

// Styles the whole application, and returns the theme that the choice comes to.
const Theme& apply_theme(ThemeChoice choice);

}  // namespace mulbench::ui
