#include "app/ui/widgets/text.h"

#include <QLabel>

namespace mulbench::ui {

QString qt(std::string_view utf8) {
  return QString::fromUtf8(utf8.data(), static_cast<qsizetype>(utf8.size()));
}

QString tooltip(const QString& plain) {
  if (plain.isEmpty()) {
    return {};
  }
  return "<qt>" + plain.toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

QString button_text(const QString& plain) {
  return QString(plain).replace('&', "&&");
}

QString counted(int64_t count, const QString& noun) {
  return QString::number(count) + ' ' + noun + (count == 1 ? "" : "s");
}

QLabel* make_label(const QString& text, const char* role) {
  auto* label = new QLabel;
  label->setTextFormat(Qt::PlainText);
  label->setText(text);
  label->setWordWrap(true);
  label->setProperty("role", role);
  return label;
}

}  // namespace mulbench::ui
