// The README and the pages under docs/, as installed beside the program.
#pragma once

#include <QTextBrowser>

namespace mulbench::ui {

class ManualWindow : public QTextBrowser {
 public:
  // `folder` holds README.md. The window deletes itself when it is closed.
  ManualWindow(const QString& folder, QWidget* parent);

  static QString installed_folder();

  QVariant loadResource(int type, const QUrl& name) override;

 private:
  void follow(const QUrl& link);
  void dress_page();
  void scroll_to_heading(const QString& anchor);
};

}  // namespace mulbench::ui
