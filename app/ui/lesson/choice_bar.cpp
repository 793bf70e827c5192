#include "app/ui/lesson/choice_bar.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>

#include "app/ui/widgets/text.h"
#include "engine/description.h"
#include "engine/suggest.h"
#include "engine/support/lists.h"

namespace mulbench::ui {
namespace {

constexpr int kTypingPauseMilliseconds = 400;
constexpr int kGap = 6;

// A click must not leave the focus here, where a clicker's keys would change the choice.
QComboBox* make_picker(const QString& name, const QString& purpose) {
  auto* picker = new QComboBox;
  picker->setObjectName(name);
  picker->setAccessibleName(purpose);
  picker->setFocusPolicy(Qt::TabFocus);
  picker->setSizeAdjustPolicy(QComboBox::AdjustToContents);
  picker->setMinimumWidth(60);
  picker->setMaxVisibleItems(20);
  return picker;
}

QLabel* make_name(const std::string& text) {
  QLabel* label = make_label(qt(text), "field");
  label->setWordWrap(false);
  return label;
}

}  // namespace

ChoiceBar::ChoiceBar(std::function<void()> on_change, const QList<QWidget*>& buttons)
    : on_change_(std::move(on_change)),
      chapters_(make_picker("chapter", "Chapter")),
      first_row_(new QHBoxLayout),
      note_(make_label({}, "muted")),
      buttons_(buttons) {
  note_->setObjectName("note");
  first_row_->addWidget(chapters_);
  first_row_->addStretch();
  for (QWidget* button : buttons) {
    first_row_->addWidget(button);
  }
  auto* rows = new QVBoxLayout(this);
  rows->setContentsMargins(12, 8, 12, 0);
  rows->setSpacing(kGap);
  rows->addLayout(first_row_);
  rows->addWidget(note_);

  typing_.setSingleShot(true);
  typing_.setInterval(kTypingPauseMilliseconds);
  connect(&typing_, &QTimer::timeout, this, &ChoiceBar::changed);
  connect(chapters_, &QComboBox::activated, this, &ChoiceBar::choose_chapter);
  clear();
}

void ChoiceBar::clear() {
  typing_.stop();
  delete std::exchange(pickers_, nullptr);
  delete std::exchange(operands_, nullptr);
  sides_.clear();
  settings_.clear();
  fields_.clear();
  chapters_->clear();
  chapters_->setEnabled(false);
  note_->hide();
}

void ChoiceBar::set_lesson(const lesson::Outline& outline, const lesson::Selection& selection) {
  const bool had_focus = chapters_->hasFocus();
  clear();
  outline_ = outline;
  selection_ = selection;
  for (const lesson::Chapter& each : outline_.chapters) {
    chapters_->addItem(
        QString("%1. %2").arg(chapters_->count() + outline_.first_number()).arg(qt(each.title)));
  }
  const lesson::Chapter& chapter = outline_.chapter(selection_.chapter);
  chapters_->setCurrentIndex(static_cast<int>(&chapter - outline_.chapters.data()));
  chapters_->setEnabled(true);
  if (had_focus) {
    chapters_->setFocus();
  }

  pickers_ = new QWidget;
  auto* row = new QHBoxLayout(pickers_);
  row->setContentsMargins(kGap, 0, 0, 0);
  row->setSpacing(kGap);
  add_sides(chapter, *row);
  add_settings(chapter, *row);
  first_row_->insertWidget(1, pickers_);
  add_operands(chapter);
  note_->setText(qt(selection_.note));
  note_->setVisible(!selection_.note.empty());

  QList<QWidget*> order{chapters_};
  for (QWidget* picker : pickers_->findChildren<QComboBox*>()) {
    order << picker;
  }
  order << buttons_;
  for (QWidget* child : operands_->findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
    if (child->focusPolicy() != Qt::NoFocus) {
      order << child;
    }
  }
  for (qsizetype index = 1; index < order.size(); ++index) {
    setTabOrder(order[index - 1], order[index]);
  }
}

void ChoiceBar::choose_chapter(int index) {
  lesson::Selection next = lesson::usual_selection(outline_.chapters.at(index));
  next.base = selection_.base;
  next.code = selection_.code;
  set_lesson(outline_, next);
  changed();
}

bool ChoiceBar::turn_chapter(int direction) {
  const int index = chapters_->currentIndex() + direction;
  if (index < 0 || index >= chapters_->count()) {
    return false;
  }
  choose_chapter(index);
  return true;
}

void ChoiceBar::add_sides(const lesson::Chapter& chapter, QBoxLayout& row) {
  const size_t count = std::max({chapter.sides.size(), selection_.sides.size(), size_t{2}});
  for (size_t side = 0; side < count && chapter.variants.size() > 1; ++side) {
    QComboBox* picker = make_picker(QString("side%1").arg(side + 1), QString("Side %1").arg(side + 1));
    for (const lesson::Variant& variant : chapter.variants) {
      picker->addItem(qt(variant.name), true);
      picker->setItemData(picker->count() - 1, tooltip(qt(variant.summary)), Qt::ToolTipRole);
    }
    if (side > 0) {
      picker->addItem("nothing", false);
    }
    const std::string chosen = side < selection_.sides.size() ? selection_.sides[side] : "";
    picker->setCurrentIndex(
        static_cast<int>(index_of(names_of(chapter.variants, &lesson::Variant::name), chosen)));
    connect(picker, &QComboBox::activated, this, [this] {
      selection_.sides.clear();
      for (const QComboBox* each : sides_) {
        if (each->currentData().toBool()) {
          selection_.sides.push_back(each->currentText().toStdString());
        }
      }
      changed();
    });
    row.addWidget(make_name(side == 0 ? "Show" : side == 1 ? "against" : "and"));
    row.addWidget(sides_.emplace_back(picker));
  }
}

void ChoiceBar::add_settings(const lesson::Chapter& chapter, QBoxLayout& row) {
  const Point point = lesson::point_of(chapter, chapter.sides.front(), selection_.settings);
  for (const lesson::Setting& setting : chapter.settings) {
    QComboBox* picker = make_picker(qt(setting.name), qt(setting.label));
    for (const Value& value : setting.values) {
      picker->addItem(qt(abbreviated(value)));
    }
    picker->setCurrentIndex(static_cast<int>(index_of(setting.values, point.at(setting.name))));
    connect(picker, &QComboBox::activated, this, [this, setting](int index) {
      selection_.settings[setting.name] = setting.values.at(index);
      changed();
    });
    row.addSpacing(kGap);
    row.addWidget(make_name(setting.label));
    row.addWidget(settings_.emplace_back(picker));
  }
  enable_settings();
}

// They are greyed and not hidden, so that the row stays still while a teacher chooses.
void ChoiceBar::enable_settings() {
  const lesson::Chapter& chapter = outline_.chapter(selection_.chapter);
  for (size_t index = 0; index < settings_.size(); ++index) {
    settings_[index]->setEnabled(lesson::applies(chapter.settings[index], chapter, selection_));
  }
}

void ChoiceBar::add_operands(const lesson::Chapter& chapter) {
  operands_ = new QWidget;
  auto* grid = new QGridLayout(operands_);
  grid->setContentsMargins(2, 0, 0, 0);
  grid->setHorizontalSpacing(kGap + 2);
  grid->setVerticalSpacing(2);
  QFont monospaced("monospace", font().pointSize());
  monospaced.setStyleHint(QFont::Monospace);
  int column = 0;
  for (const lesson::Operand& operand : chapter.operands) {
    const Field field =
        fields_.emplace_back(Field{operand.name, make_name({}), new QLineEdit, make_label({}, "error")});
    field.edit->setObjectName(qt(operand.name));
    field.edit->setAccessibleName(qt(operand.label));
    field.edit->setPlaceholderText(qt(operand.hint));
    field.edit->setToolTip(tooltip(qt(operand.hint)));
    field.edit->setFont(monospaced);
    field.refusal->setObjectName(qt(operand.name + "_refusal"));
    connect(field.edit, &QLineEdit::textEdited, this, [this, field](const QString& text) {
      selection_.operands[field.operand] = text.trimmed().toStdString();
      typing_.start();
    });
    connect(field.edit, &QLineEdit::returnPressed, this, &ChoiceBar::changed);
    grid->addWidget(field.name, 0, column++);
    grid->addWidget(field.edit, 0, column);
    grid->addWidget(field.refusal, 1, column);
    grid->setColumnStretch(column++, 1);
    field.refusal->hide();
  }
  if (QComboBox* bases = make_base_picker(chapter)) {
    grid->addWidget(bases, 0, column++);
  }
  auto* reset = new QToolButton;
  reset->setObjectName("examples");
  reset->setText(fields_.size() == 1 ? "Use the example" : "Use the examples");
  reset->setProperty("role", "link");
  connect(reset, &QToolButton::clicked, this, [this] {
    selection_.operands.clear();
    changed();
  });
  grid->addWidget(reset, 0, column);
  static_cast<QBoxLayout*>(layout())->insertWidget(1, operands_);
  operands_->setVisible(!fields_.empty());
  show_operands();
}

// Null if no operand is a number.
QComboBox* ChoiceBar::make_base_picker(const lesson::Chapter& chapter) {
  const auto number = std::ranges::find_if(chapter.operands, lesson::is_number, &lesson::Operand::base);
  if (number == chapter.operands.end()) {
    return nullptr;
  }
  QComboBox* picker = make_picker("number_base", "The base of the numbers");
  picker->addItems({"In decimal", "In hex"});
  picker->setCurrentIndex(lesson::base_of(*number, selection_) == lesson::Base::Hex ? 1 : 0);
  connect(picker, &QComboBox::activated, this, [this](int index) {
    selection_ = lesson::in_base(outline_.chapter(selection_.chapter), selection_,
                                 index == 1 ? lesson::Base::Hex : lesson::Base::Decimal);
    changed();
  });
  return picker;
}

// What the user is typing is left alone.
void ChoiceBar::show_operands() {
  const lesson::Chapter& chapter = outline_.chapter(selection_.chapter);
  const Facts texts = lesson::operands_of(chapter, selection_);
  for (const Field& field : fields_) {
    field.name->setText(qt(lesson::label_of(chapter.operand(field.operand), selection_)));
    if (const QString text = qt(texts.at(field.operand)); text != field.edit->text().trimmed()) {
      field.edit->setText(text);
      field.edit->setCursorPosition(0);
    }
  }
}

void ChoiceBar::changed() {
  typing_.stop();
  note_->hide();
  enable_settings();
  show_operands();
  on_change_();
}

bool ChoiceBar::refuse(const std::string& operand, const std::string& reason) {
  bool found = false;
  for (const Field& field : fields_) {
    const bool refused = field.operand == operand;
    field.refusal->setText(refused ? field.edit->accessibleName() + ' ' + qt(reason) : QString());
    field.refusal->setVisible(refused);
    field.edit->setStyleSheet(refused ? "QLineEdit { border-color: palette(bright-text); }" : "");
    found = found || refused;
  }
  return found;
}

}  // namespace mulbench::ui
