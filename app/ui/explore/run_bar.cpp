#include "app/ui/explore/run_bar.h"

#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QProgressBar>
#include <QToolButton>

#include "app/ui/widgets/action.h"
#include "app/ui/widgets/text.h"

namespace mulbench::ui {

RunBar::RunBar(const Actions& actions, QWidget* parent)
    : QWidget(parent),
      verdict_(make_label({})),
      count_(make_label({}, "muted")),
      progress_(new QProgressBar) {
  verdict_->setObjectName("point_count");
  count_->setWordWrap(false);
  progress_->setAccessibleName("Progress");
  progress_->setTextVisible(false);

  auto* words = new QHBoxLayout;
  words->addWidget(verdict_, 1);
  words->addWidget(count_);
  QToolButton* resume = button_for(actions.resume, "action");
  auto* buttons = new QHBoxLayout;
  buttons->addWidget(button_for(actions.run, "primary"), 3);
  buttons->addWidget(button_for(actions.cancel, "action"), 2);
  buttons->addWidget(resume, 2);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(14, 6, 14, 12);
  column->setSpacing(8);
  column->addLayout(words);
  column->addWidget(progress_);
  column->addLayout(buttons);

  for (auto* button : findChildren<QToolButton*>()) {
    button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
  }
  resume->setVisible(actions.resume->isEnabled());
  connect(actions.resume, &QAction::enabledChanged, resume, &QWidget::setVisible);
  show_progress(std::nullopt);
}

void RunBar::show_verdict(const QString& verdict) {
  verdict_->setText(verdict);
}

void RunBar::show_progress(const std::optional<Tally>& tally) {
  const auto total = static_cast<int>(tally ? tally->total() : 1);
  const int done = tally ? total - static_cast<int>(tally->pending) : 0;
  progress_->setMaximum(total);
  progress_->setValue(done);
  count_->setText(tally ? QString("Running: %1 of %2").arg(done).arg(total) : QString());
}

}  // namespace mulbench::ui
