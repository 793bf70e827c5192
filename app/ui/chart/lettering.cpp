#include "app/ui/chart/lettering.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <QFontInfo>
#include <QGuiApplication>
#include <QLocale>
#include <QTextLayout>

namespace mulbench::ui {

QFont chart_font(int pixels, bool bold) {
  // The family that is really used, since an alias such as "Sans Serif" means nothing inside a file.
  static const QString family = QFontInfo(QGuiApplication::font()).family();
  QFont font(family);
  font.setPixelSize(pixels);
  font.setBold(bold);
  font.setHintingPreference(QFont::PreferVerticalHinting);
  return font;
}

QString wrap(const QString& text, const QFont& font, int width) {
  QStringList lines;
  QTextLayout layout(text, font);
  QTextOption option;
  option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
  layout.setTextOption(option);
  layout.beginLayout();
  for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
    line.setLineWidth(std::max(width, 1));
    lines << text.mid(line.textStart(), line.textLength()).trimmed();
  }
  layout.endLayout();
  return lines.join('\n');
}

QString number_label(double value, int digits, std::string_view unit) {
  const double size = std::abs(value) * (1 + 1e-12);
  if (unit == "s" && size >= 1e-12) {
    const int step = std::clamp(static_cast<int>(std::floor(std::log10(size) / 3)), -4, 0);
    return number_label(value / std::pow(1000, step), digits) + ' ' +
           std::array{"s", "ms", "µs", "ns", "ps"}[-step];
  }
  if (size >= 1e6 && size < 1e12) {
    return size < 1e9 ? number_label(value / 1e6, digits) + " M" : number_label(value / 1e9, digits) + " G";
  }
  const bool plain = value == 0 || (std::abs(value) >= 1e-4 && std::abs(value) < 1e9);
  if (!plain) {
    return QString::number(value, 'g', std::min(digits, 6))
        .replace("e-0", "e-")
        .replace("e+0", "e")
        .replace("e+", "e");
  }
  static const QLocale english(QLocale::English);
  return std::abs(value) >= std::pow(10, digits - 1)
             ? english.toString(value, 'f', 0)
             : english.toString(value == 0 ? 0.0 : value, 'g', digits);
}

}  // namespace mulbench::ui
