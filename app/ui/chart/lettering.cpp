#include "app/ui/chart/lettering.h"

#include <algorithm>

#include <QFontInfo>
#include <QGuiApplication>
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

}  // namespace mulbench::ui
