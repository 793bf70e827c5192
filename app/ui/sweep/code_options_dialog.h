// How one of the user's files is built and called: what -D, -I, --link, -O and --arguments give.
#pragma once

#include <functional>

#include <QDialog>

#include "engine/user_code.h"

class QFormLayout;
class QPlainTextEdit;

namespace mulbench::ui {

class CodeOptionsDialog : public QDialog {
 public:
  // If `apply` throws, the dialog stays open and shows why.
  CodeOptionsDialog(const UserCode& code, const std::function<void(const CodeOptions&)>& apply,
                    QWidget* parent);

 private:
  enum class Browse : uint8_t { No, Folders, Files };
  QPlainTextEdit* add_list(const QString& name, const QString& label, const QString& example,
                           const std::vector<std::string>& items, Browse browse);

  QString folder_;
  QFormLayout* form_;
};

}  // namespace mulbench::ui
