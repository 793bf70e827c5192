// Qt reads markup in tooltips and labels, and shortcuts in button text. These keep text as text.
#pragma once

#include <cstdint>
#include <string_view>

#include <QString>

class QLabel;

namespace mulbench::ui {

QString qt(std::string_view utf8);

// Shows `plain` exactly, wrapped, with its line breaks.
QString tooltip(const QString& plain);
QString button_text(const QString& plain);

// "1 point", "40 points"
QString counted(int64_t count, const QString& noun);

// A wrapping label for plain text. `role` picks its look in the style sheet.
QLabel* make_label(const QString& text, const char* role = "");

}  // namespace mulbench::ui
