#include "app/ui/inspector/inspector.h"

#include <QBoxLayout>
#include <QClipboard>
#include <QComboBox>
#include <QGuiApplication>
#include <QLabel>
#include <QRegularExpression>
#include <QScrollArea>
#include <QStyle>

#include "app/ui/inspector/code_dialog.h"
#include "app/ui/inspector/sample_strip.h"
#include "app/ui/widgets/action.h"
#include "app/ui/widgets/code_trust.h"
#include "app/ui/widgets/text.h"
#include "engine/support/table.h"
#include "engine/sweep/own_strategies.h"

namespace mulbench::ui {
namespace {

QLabel* make_field(const char* name, const char* role) {
  QLabel* label = make_label({}, role);
  label->setObjectName(name);
  label->setTextInteractionFlags(Qt::TextSelectableByMouse);
  label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  return label;
}

// A label breaks lines only at spaces, and hashes and operands have none.
QString breakable(QString text) {
  static const QRegularExpression long_word("([0-9a-f]{16})(?=[0-9a-f])");
  return text.replace(long_word, "\\1\u200b");
}

QString lines_of(const Facts& facts) {
  QStringList lines;
  for (const auto& [name, value] : facts) {
    lines << qt(name + ": " + value);
  }
  return breakable(lines.join('\n'));
}

QString listed(const std::vector<double>& samples) {
  QStringList numbers;
  for (const double sample : samples) {
    numbers << QString::number(sample, 'g',
                               sample == static_cast<double>(static_cast<int64_t>(sample)) ? 16 : 5);
  }
  return numbers.join(", ");
}

}  // namespace

Inspector::Inspector(WorkerFactory workers, QAction* toggle, QAction* explain)
    : workers_(std::move(workers)),
      where_(make_field("inspected_point", "")),
      problem_(make_field("inspected_problem", "error")),
      metric_(new QComboBox),
      value_(make_field("inspected_value", "heading")),
      strip_(new SampleStrip),
      samples_(make_field("inspected_samples", "muted")),
      command_(make_field("inspected_command", "code")),
      environment_(make_field("inspected_environment", "muted")),
      copy_(make_action(this, "copy_command", "Copy Command")),
      code_(make_action(this, "show_code", "Code…")),
      details_(make_details(explain)) {
  setObjectName("inspector");
  setProperty("role", "card");
  setMinimumWidth(38 * fontMetrics().horizontalAdvance('0'));
  QAction* close = make_action(this, "close_inspector", "Close");
  auto* top = new QHBoxLayout;
  top->addWidget(make_label("Point", "heading"), 1);
  top->addWidget(button_for(close, "link"));

  auto* content = new QWidget;
  auto* column = new QVBoxLayout(content);
  column->setContentsMargins(0, 0, 6, 0);
  column->addWidget(where_);
  column->addWidget(details_);
  column->addStretch(1);
  auto* scroller = new QScrollArea;
  scroller->setAccessibleName("Point");
  scroller->setWidget(content);
  scroller->setWidgetResizable(true);
  scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  content->setAutoFillBackground(false);
  auto* frame = new QVBoxLayout(this);
  frame->setContentsMargins(12, 10, 6, 8);
  frame->addLayout(top);
  frame->addWidget(scroller, 1);

  connect(close, &QAction::triggered, toggle, &QAction::toggle);
  connect(toggle, &QAction::toggled, this, &QWidget::setVisible);
  connect(metric_, &QComboBox::activated, this, &Inspector::show_measurement);
  connect(copy_, &QAction::triggered, this, [this] {
    QGuiApplication::clipboard()->setText(qt(command_to_repeat(*run_, *result())));
    emit notice("Copied the command that repeats this point.");
  });
  connect(code_, &QAction::triggered, this, &Inspector::show_code);
  show_point(nullptr);
}

QWidget* Inspector::make_details(QAction* explain) {
  metric_->setObjectName("inspected_metric");
  metric_->setAccessibleName("Metric");
  metric_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  auto* buttons = new QHBoxLayout;
  for (QAction* action : {copy_, code_, explain}) {
    buttons->addWidget(button_for(action, ""));
  }
  buttons->addStretch(1);
  auto* details = new QWidget;
  auto* column = new QVBoxLayout(details);
  column->setContentsMargins({});
  column->addWidget(problem_);
  column->addWidget(metric_);
  column->addWidget(value_);
  column->addWidget(strip_);
  column->addWidget(command_);
  column->addLayout(buttons);
  column->addWidget(environment_);
  column->addWidget(samples_);  // last, as there may be a thousand
  return details;
}

void Inspector::show_point(std::shared_ptr<const Run> run, size_t position, const QString& metric_name) {
  run_ = std::move(run);
  position_ = position;
  details_->setVisible(run_ != nullptr);
  if (!run_) {
    where_->setText("Select a point in the chart or the table.");
    return;
  }
  const PointResult& point = *result();
  shown_status_ = point.status;
  QStringList values;
  for (const Axis& axis : run_->study.axes) {
    if (const auto value = point.point.find(axis.name); value != point.point.end()) {
      values << qt((axis.range ? axis.name + '=' : "") + abbreviated(value->second));
    }
  }
  where_->setText("Run " + QString::number(run_->header.id) + ": " + values.join(" · "));
  problem_->setVisible(point.status != Status::Ok || !point.detail.empty());
  problem_->setProperty("role",
                        point.status == Status::Ok && !point.detail.starts_with(kDisturbed) ? "" : "error");
  problem_->style()->polish(problem_);
  problem_->setText((qt(to_string(point.status)) + (point.detail.empty() ? "" : ": ") +
                     breakable(qt(point.detail)) + '\n' +
                     (point.status == Status::Ok ? "" : lines_of(point.evidence)))
                        .trimmed());
  const QVariant wanted = metric_name.isEmpty() ? metric_->currentData() : metric_name;
  metric_->clear();
  for (const Metric& metric : run_->study.metrics) {
    if (point.find(metric.name) != nullptr) {
      metric_->addItem(qt(metric.label), qt(metric.name));
    }
  }
  metric_->setCurrentIndex(std::max(0, metric_->findData(wanted)));
  show_measurement();
  command_->setText(breakable(qt(command_to_repeat(*run_, point))));
  command_->setVisible(!command_->text().isEmpty());
  Facts facts = point.environment;
  facts.merge(point.status == Status::Ok ? Facts(point.evidence) : Facts());
  environment_->setText(lines_of(facts));
  set_busy(busy_);
}

void Inspector::show_code() {
  with_trust(window(), code_of(run_->sweep.code, result()->point),
             [this, run = run_, position = position_](std::vector<UserCode> code) {
               (new CodeDialog(run, position, std::move(code), workers_, window()))->open();
             });
}

void Inspector::refresh() {
  if (run_ && result()->status != shown_status_) {
    show_point(run_, position_);
  }
}

void Inspector::set_busy(bool busy) {
  busy_ = busy;
  copy_->setEnabled(!command_->text().isEmpty());
  code_->setEnabled(!busy && copy_->isEnabled() && shown_status_ != Status::Skipped);
}

void Inspector::show_measurement() {
  const Measurement* measurement = result()->find(metric_->currentData().toString().toStdString());
  for (QWidget* part : QWidgetList{metric_, value_, strip_, samples_}) {
    part->setVisible(measurement != nullptr);
  }
  if (measurement == nullptr) {
    return;
  }
  value_->setText(qt(format_number(measurement->value) + ' ' + run_->study.metric(measurement->metric).unit) +
                  ", " + qt(to_string(measurement->origin)));
  strip_->show_samples(*measurement);
  QStringList lines;
  if (const auto& interval = measurement->confidence) {
    value_->setText(value_->text() +
                    "\n95%: " + qt(format_number(interval->low) + " to " + format_number(interval->high)));
  }
  if (!measurement->samples.empty()) {
    lines << counted(std::ssize(measurement->samples), "sample") + ": " + listed(measurement->samples);
  }
  if (!measurement->discarded.empty()) {
    lines << "Discarded as warm-up or disturbed: " + listed(measurement->discarded);
  }
  samples_->setText(lines.join('\n'));
}

}  // namespace mulbench::ui
