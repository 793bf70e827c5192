#pragma once

#include <QFrame>

class QLabel;

namespace mulbench::ui {

// Shows an error until it is dismissed, without stopping the user as a dialog would.
class ErrorBanner : public QFrame {
 public:
  explicit ErrorBanner(QWidget* parent = nullptr);

  void report(const QString& message);

 private:
  QLabel* message_;
};

}  // namespace mulbench::ui
