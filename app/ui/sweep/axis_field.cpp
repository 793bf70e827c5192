#include "app/ui/sweep/axis_field.h"

#include <algorithm>

#include <QBoxLayout>
#include <QGuiApplication>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>

#include "app/ui/widgets/flow_layout.h"
#include "app/ui/widgets/text.h"
#include "engine/errors.h"
#include "engine/support/lists.h"
#include "engine/sweep/sweep.h"

namespace mulbench::ui {
namespace {

QBoxLayout& column_of(QWidget& field) {
  return *static_cast<QBoxLayout*>(field.layout());
}

class ChoiceField : public AxisField {
 public:
  explicit ChoiceField(const Axis& axis) : AxisField(axis) {
    QLabel* label = make_label(qt(axis.label), "field");
    label->setToolTip(tooltip(qt(axis.summary) + "\nCtrl+click a value to pick it alone."));
    column_of(*this).insertWidget(0, label);
    auto* flow = new FlowLayout(4);
    column_of(*this).insertLayout(1, flow);
    const int widest = fontMetrics().horizontalAdvance('0') * 26;  // a user's file may have any name
    for (const Choice& choice : axis.choices) {
      auto* chip = new QToolButton;
      chip->setObjectName(qt(axis.name + '=' + choice.name));
      chip->setProperty("role", "chip");
      chip->setText(button_text(fontMetrics().elidedText(qt(choice.name), Qt::ElideMiddle, widest)));
      chip->setToolTip(tooltip(qt(choice.summary)));
      chip->setCheckable(true);
      connect(chip, &QToolButton::clicked, this, [this, &choice] {
        if (QGuiApplication::keyboardModifiers().testFlag(Qt::ControlModifier)) {
          set_values({choice.name});
        }
        emit edited();
      });
      flow->addWidget(chip);
      chips_.push_back(chip);
    }
    if (!axis.hex_lengths().empty()) {
      add_hex_field();
    }
  }

  [[nodiscard]] std::vector<Value> values() const override {
    std::vector<Value> picked;
    for (size_t i = 0; i < chips_.size(); ++i) {
      if (chips_[i]->isChecked()) {
        picked.emplace_back(axis().choices[i].name);
      }
    }
    if (hex_ != nullptr && !hex_->text().trimmed().isEmpty()) {
      for (const Value& value : parse_values(axis(), hex_->text().toStdString())) {
        add_once(picked, value);
      }
    }
    if (picked.empty()) {
      throw UsageError("Pick at least one.");
    }
    return picked;
  }

  void set_values(const std::vector<Value>& values) override {
    for (size_t i = 0; i < chips_.size(); ++i) {
      chips_[i]->setChecked(std::ranges::count(values, Value(axis().choices[i].name)) > 0);
    }
    if (hex_ != nullptr) {
      std::vector<Value> numbers = values;
      std::erase_if(numbers, [this](const Value& value) {
        return !axis().accepts(value) ||
               std::ranges::count(axis().choices, to_string(value), &Choice::name) > 0;
      });
      hex_->setText(qt(format_values(numbers)));
      hex_->setCursorPosition(0);
    }
  }

  [[nodiscard]] QWidgetList inputs() const override {
    QWidgetList inputs(chips_.begin(), chips_.end());
    return hex_ != nullptr ? inputs << hex_ : inputs;
  }

 private:
  void add_hex_field() {
    hex_ = new QLineEdit;
    hex_->setObjectName(qt(axis().name));
    hex_->setAccessibleName(qt(axis().label + " in hex"));
    hex_->setPlaceholderText("or your own, in hex: 0x…");
    hex_->setToolTip(tooltip(qt("Takes " + axis().valid_values()) + ".\nPut commas between several."));
    column_of(*this).insertWidget(2, hex_);
    connect(hex_, &QLineEdit::textEdited, this, &AxisField::edited);
  }

  std::vector<QToolButton*> chips_;
  QLineEdit* hex_ = nullptr;
};

class IntegerField : public AxisField {
 public:
  explicit IntegerField(const Axis& axis) : AxisField(axis), text_(new QLineEdit) {
    text_->setObjectName(qt(axis.name));
    text_->setPlaceholderText(qt(axis.valid_values()));
    text_->setToolTip(tooltip(qt(axis.summary + "\nTakes " + axis.valid_values()) +
                              ".\nWrite a list (a,b), a range (a..b), or one with a step (a..b:n) or a "
                              "factor (a..b:x2)."));
    column_of(*this).insertLayout(0, labelled_row(qt(axis.label), text_));
    connect(text_, &QLineEdit::textEdited, this, &AxisField::edited);
  }

  [[nodiscard]] std::vector<Value> values() const override {
    return parse_values(axis(), text_->text().toStdString());
  }

  void set_values(const std::vector<Value>& values) override {
    text_->setText(qt(format_values(values)));
    text_->setCursorPosition(0);
  }

  [[nodiscard]] QWidgetList inputs() const override { return {text_}; }

 private:
  QLineEdit* text_;
};

}  // namespace

AxisField* AxisField::create(const Axis& axis) {
  if (axis.range) {
    return new IntegerField(axis);
  }
  return new ChoiceField(axis);
}

AxisField::AxisField(const Axis& axis) : axis_(axis), error_(make_label({}, "error")) {
  error_->setObjectName(qt(axis.name + " error"));
  error_->hide();
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->setSpacing(4);
  column->addWidget(error_);
}

void AxisField::show_error(const QString& message) {
  error_->setText(message);
  error_->setVisible(!message.isEmpty());
}

QLayout* labelled_row(const QString& label, QWidget* input) {
  QLabel* caption = make_label(label, "field");
  caption->setFixedWidth(caption->fontMetrics().horizontalAdvance('0') * kLabelDigits);
  input->setAccessibleName(label);
  auto* row = new QHBoxLayout;
  row->setSpacing(6);
  row->addWidget(caption);
  row->addWidget(input, 1);
  return row;
}

}  // namespace mulbench::ui
