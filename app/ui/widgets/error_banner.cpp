#include "app/ui/widgets/error_banner.h"

#include <QBoxLayout>
#include <QLabel>
#include <QToolButton>

#include "app/ui/widgets/text.h"

namespace mulbench::ui {

ErrorBanner::ErrorBanner(QWidget* parent) : QFrame(parent), message_(make_label({}, "error")) {
  setProperty("role", "banner");
  message_->setObjectName("error");
  message_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  // A long path must not widen the window.
  message_->setMinimumWidth(1);
  auto* dismiss = new QToolButton;
  dismiss->setObjectName("dismiss");
  dismiss->setText("Dismiss");
  connect(dismiss, &QToolButton::clicked, this, &QWidget::hide);

  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(12, 6, 6, 6);
  row->addWidget(message_, 1);
  row->addWidget(dismiss);
  hide();
}

void ErrorBanner::report(const QString& message) {
  message_->setText(message);
  show();
}

}  // namespace mulbench::ui
