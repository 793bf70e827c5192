#include "app/ui/sweep/code_list.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>

#include "app/ui/sweep/axis_field.h"
#include "app/ui/widgets/text.h"

namespace mulbench::ui {

CodeList::CodeList(std::span<const UserCode> code) : error_(make_label({}, "error")) {
  error_->setObjectName("code error");
  error_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  error_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);  // a long word must not widen the form
  error_->hide();
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->setSpacing(4);
  column->addWidget(make_label("Your code, its function and its options", "field"));
  for (size_t index = 0; index < code.size(); ++index) {
    column->addLayout(make_row(index, code[index]));
  }
  column->addWidget(error_);
}

QLayout* CodeList::make_row(size_t index, const UserCode& code) {
  auto* symbol = new QLineEdit(qt(code.symbol));
  symbol->setObjectName(qt("symbol of " + code.strategy));
  symbol->setPlaceholderText("automatic");
  symbol->setToolTip(tooltip("The function to run, if the file has several.\nEach run reads " +
                             qt(code.path) + " afresh, or uses the stored copy if it is gone."));
  connect(symbol, &QLineEdit::textEdited, this,
          [this, index](const QString& text) { emit symbol_edited(index, text.trimmed()); });
  connect(symbol, &QLineEdit::editingFinished, this, [this, index, symbol] {
    if (symbol->isModified()) {
      symbol->setModified(false);
      emit symbol_settled(index);
    }
  });

  auto* options = new QToolButton;
  options->setObjectName(qt("options of " + code.strategy));
  options->setText("…");
  options->setAccessibleName(qt("Options for " + code.file_name));
  options->setToolTip(tooltip("Macros, include folders, linked files, optimisation and arguments"));
  connect(options, &QToolButton::clicked, this, [this, index] { emit options_asked(index); });

  auto* remove = new QToolButton;
  remove->setObjectName(qt("remove " + code.strategy));
  remove->setText("×");
  remove->setAccessibleName(qt("Remove " + code.file_name));
  remove->setToolTip(tooltip(qt("Take " + code.file_name + " out of the sweep")));
  connect(remove, &QToolButton::clicked, this, [this, index] { emit removed(index); });

  const int room = fontMetrics().horizontalAdvance('0') * kLabelDigits;
  QLayout* row = labelled_row(fontMetrics().elidedText(qt(code.file_name), Qt::ElideMiddle, room), symbol);
  symbol->setAccessibleName(qt("Function in " + code.file_name));
  row->addWidget(options);
  row->addWidget(remove);
  inputs_ << symbol << options << remove;
  return row;
}

void CodeList::show_error(const QString& message) {
  error_->setText(message);
  error_->setVisible(!message.isEmpty());
}

}  // namespace mulbench::ui
