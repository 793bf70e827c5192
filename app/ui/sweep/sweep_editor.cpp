#include "app/ui/sweep/sweep_editor.h"

#include <algorithm>
#include <utility>

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>

#include "app/ui/sweep/axis_field.h"
#include "app/ui/sweep/code_list.h"
#include "app/ui/widgets/text.h"
#include "engine/sweep/own_strategies.h"

namespace mulbench::ui {

SweepEditor::SweepEditor(QWidget* parent)
    : QWidget(parent),
      reset_(new QToolButton(this)),
      field_column_(new QVBoxLayout),
      seed_(new QLineEdit(this)),
      seed_error_(make_label("The seed is a whole number from 0 to 2^63 - 1.", "error")) {
  reset_->setObjectName("reset");
  reset_->setProperty("role", "link");
  reset_->setText("Reset to defaults");
  seed_->setObjectName("seed");
  seed_->setToolTip(tooltip("The same seed gives the same inputs."));
  seed_error_->setObjectName("seed error");
  seed_error_->hide();

  auto* heading = new QHBoxLayout;
  heading->addWidget(make_label("Sweep", "heading"), 1);
  heading->addWidget(reset_);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->setSpacing(10);
  column->addLayout(heading);
  column->addLayout(field_column_);
  column->addLayout(labelled_row("Seed", seed_));
  column->addWidget(seed_error_);
  const auto add_count = [&](const QString& name, const QString& label, const QString& usual,
                             const QString& hint, Count count) {
    count.field = new QLineEdit(this);
    count.field->setObjectName(name);
    count.field->setPlaceholderText(usual);
    count.field->setToolTip(tooltip(hint));
    count.error = make_label(
        QString("Give a whole number from %1 to %2, or nothing.").arg(count.least).arg(count.most), "error");
    count.error->setObjectName(name + " error");
    count.error->hide();
    column->addLayout(labelled_row(label, count.field));
    column->addWidget(count.error);
    connect(count.field, &QLineEdit::textEdited, this, &SweepEditor::read_form);
    counts_.push_back(count);
  };
  add_count("inputs", "Checked inputs", "automatic", "How many inputs the oracle checks at each point.",
            {&Sweep::inputs, 1, kMaxInputs});
  add_count("leak_test", "Leak test samples", "none",
            "Times each CPU point on fixed and on random secrets, and says whether it leaks.",
            {&Sweep::leak_test, kLeastLeakSamples, kMostLeakSamples});

  connect(reset_, &QToolButton::clicked, this, &SweepEditor::reset_to_defaults);
  connect(seed_, &QLineEdit::textEdited, this, &SweepEditor::read_form);
}

void SweepEditor::edit(const StudyDescription& study, const Sweep& sweep) {
  if (study_ != &study || draft_.code != sweep.code) {
    study_ = &study;
    draft_.code = sweep.code;
    build_fields();
  }
  for (AxisField* field : fields_) {
    field->set_values(values_in(offered_, sweep, field->axis()));
    shown_defaults_[field] = defaults_in(offered_, sweep, field->axis());
  }
  seed_->setText(QString::number(sweep.seed));
  for (const Count& count : counts_) {
    count.field->setText(sweep.*count.value > 0 ? QString::number(sweep.*count.value) : "");
  }
  show_code_error({});
  read_form();
}

void SweepEditor::reset_to_defaults() {
  if (study_ != nullptr) {
    edit(*study_, {.study = study_->id, .code = draft_.code});
  }
}

void SweepEditor::show_code_error(const QString& message) {
  if (code_list_ != nullptr) {
    code_list_->show_error(message);
  }
}

QWidget* SweepEditor::code_list() const {
  return code_list_;
}

void SweepEditor::build_fields() {
  if (CodeList* old = std::exchange(code_list_, nullptr)) {
    // One of its own signals may have led here.
    old->disconnect(this);
    old->setParent(nullptr);
    old->deleteLater();
  }
  qDeleteAll(fields_);
  fields_.clear();
  shown_defaults_.clear();
  offered_ = with_code(*study_, draft_.code);
  QWidgetList inputs{reset_};
  for (const Axis& axis : offered_.axes) {
    AxisField* field = AxisField::create(axis);
    field_column_->addWidget(field);
    fields_.push_back(field);
    connect(field, &AxisField::edited, this, &SweepEditor::read_form);
    inputs << field->inputs();
    if (axis.name == kStrategyAxis && !draft_.code.empty()) {
      build_code_list();
      inputs << code_list_->inputs();
    }
  }
  for (qsizetype index = 1; index < inputs.size(); ++index) {
    setTabOrder(inputs[index - 1], inputs[index]);
  }
}

void SweepEditor::build_code_list() {
  code_list_ = new CodeList(draft_.code);
  field_column_->addWidget(code_list_);
  connect(code_list_, &CodeList::removed, this, &SweepEditor::remove_code);
  connect(code_list_, &CodeList::options_asked, this, &SweepEditor::options_asked);
  connect(code_list_, &CodeList::symbol_settled, this, &SweepEditor::symbol_settled);
  connect(code_list_, &CodeList::symbol_edited, this, [this](size_t index, const QString& symbol) {
    draft_.code.at(index).symbol = symbol.toStdString();
    read_form();
  });
}

void SweepEditor::remove_code(size_t index) {
  Sweep sweep = draft_;
  mulbench::remove_code(sweep, draft_.code.at(index).strategy);
  edit(*study_, sweep);
  reset_->setFocus();
}

void SweepEditor::read_form() {
  Sweep sweep{.study = study_->id, .code = draft_.code};
  const bool axes_read = read_axes(sweep);
  const bool seed_read = read_seed(sweep);
  const bool counts_read = read_counts(sweep);
  draft_ = sweep;
  sweep_.reset();
  verdict_ = "Correct the sweep to run it.";
  if (axes_read && seed_read && counts_read) {
    try {
      verdict_ = counted(count_points(offered_, sweep), "point");
      sweep_ = std::move(sweep);
    } catch (const std::exception& error) {
      verdict_ = qt(error.what());
    }
  }
  emit changed();
}

// An axis depends only on earlier ones, so one pass settles which of them apply.
bool SweepEditor::read_axes(Sweep& sweep) {
  bool all_read = true;
  for (AxisField* field : fields_) {
    const Axis& axis = field->axis();
    QString problem;
    try {
      field->setEnabled(applies(offered_, sweep, axis));
      if (field->isEnabled()) {
        auto values = field->values();
        // A field that the user has left at its defaults follows them when they change.
        const std::vector<Value> defaults = defaults_in(offered_, sweep, axis);
        if (const auto before = std::exchange(shown_defaults_[field], defaults);
            defaults != before && std::ranges::is_permutation(values, before)) {
          field->set_values(values = defaults);
        }
        sweep.axes[axis.name] = std::move(values);
      }
    } catch (const std::exception& error) {
      problem = qt(error.what());
      all_read = false;
    }
    field->show_error(problem);
  }
  return all_read;
}

bool SweepEditor::read_counts(Sweep& sweep) {
  bool all_valid = true;
  for (const auto& [value, least, most, field, error] : counts_) {
    sweep.*value = field->text().toLongLong();
    const bool valid = field->text().trimmed().isEmpty() || (sweep.*value >= least && sweep.*value <= most);
    error->setVisible(!valid);
    all_valid = all_valid && valid;
  }
  return all_valid;
}

bool SweepEditor::read_seed(Sweep& sweep) {
  bool is_number = false;
  sweep.seed = seed_->text().toLongLong(&is_number);
  const bool valid = is_number && sweep.seed >= 0;
  seed_error_->setVisible(!valid);
  return valid;
}

}  // namespace mulbench::ui
