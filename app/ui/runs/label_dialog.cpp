#include "app/ui/runs/label_dialog.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>

#include "app/ui/widgets/text.h"

namespace mulbench::ui {

LabelDialog::LabelDialog(RunHeader header, QWidget* parent)
    : QDialog(parent),
      header_(std::move(header)),
      name_(new QLineEdit(qt(header_.title))),
      notes_(new QPlainTextEdit(qt(header_.notes))) {
  setAttribute(Qt::WA_DeleteOnClose);
  setWindowTitle("Run " + QString::number(header_.id));
  resize(520, 260);
  name_->setObjectName("run_name");
  name_->selectAll();
  notes_->setObjectName("run_notes");
  notes_->setTabChangesFocus(true);
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel);
  connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  auto* form = new QFormLayout(this);
  form->addRow("&Name", name_);
  form->addRow("N&otes", notes_);
  form->addRow(buttons);
}

RunHeader LabelDialog::header() const {
  RunHeader edited = header_;
  if (const QString name = name_->text().trimmed(); !name.isEmpty()) {
    edited.title = name.toStdString();
  }
  edited.notes = notes_->toPlainText().toStdString();
  return edited;
}

}  // namespace mulbench::ui
