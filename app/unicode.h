#pragma once

#include <string>

#include <QString>

namespace mulbench {

// ImportServices::compose. The engine has no tables of Unicode, and Qt has.
inline std::string composed(const std::string& text) {
  return QString::fromStdString(text).normalized(QString::NormalizationForm_C).toStdString();
}

}  // namespace mulbench
