#pragma once

#include <QFontMetricsF>
#include <QString>

namespace mulbench::ui {

inline constexpr int kAxisFontPixels = 12;
inline constexpr int kLabelFontPixels = 11;

// Sized in pixels and not fitted to their grid, so that text takes the same room on every device.
QFont chart_font(int pixels, bool bold = false);

// Breaks between words where it can.
QString wrap(const QString& text, const QFont& font, int width);

// To so many significant digits: "12,500", "1.5 M", or for a unit of "s", "250 µs".
QString number_label(double value, int digits = 9, std::string_view unit = {});

}  // namespace mulbench::ui
