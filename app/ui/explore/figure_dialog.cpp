#include "app/ui/explore/figure_dialog.h"

#include <QCheckBox>
#include <QColorDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>

#include "app/ui/explore/fields.h"
#include "app/ui/widgets/text.h"

namespace mulbench::ui {

namespace {

QComboBox* picker_of(const char* name, std::span<const char* const> options, bool may_be_usual) {
  QComboBox* picker = make_picker(name);
  if (may_be_usual) {
    add_option(*picker, {}, "As usual", {});
  }
  for (const char* option : options) {
    picker->addItem(QChar(option[0]).toUpper() + QString(option + 1).replace('-', ' '), option);
  }
  return picker;
}

}  // namespace

FigureDialog::FigureDialog(const ChartData& chart, const ChartEdits& edits, QWidget* parent)
    : QDialog(parent),
      edits_(edits),
      series_(new QListWidget),
      label_(new QLineEdit),
      colour_(new QPushButton("Choose…")),
      marker_(picker_of("series_marker", kMarkerNames, true)),
      line_(picker_of("series_line", kLineNames, true)) {
  setAttribute(Qt::WA_DeleteOnClose);
  setObjectName("figure_dialog");
  setWindowTitle("Edit Figure");
  auto* form = new QFormLayout(this);
  add_words(*form, "&Title", "figure_title", &ChartEdits::title, chart.title);
  add_words(*form, "Label &across", "figure_x_label", &ChartEdits::x_label, "As usual");
  add_words(*form, "Label &up", "figure_y_label", &ChartEdits::y_label, "As usual");
  add_words(*form, "&Caption", "figure_caption", &ChartEdits::caption, "None");
  QComboBox* legend = picker_of("figure_legend", kLegendPlaces, false);
  legend->setCurrentIndex(legend->findData(qt(edits.legend)));
  connect(legend, &QComboBox::activated, this, [this, legend] {
    edits_.legend = picked(*legend);
    emit edited(edits_);
  });
  form->addRow("Le&gend", legend);
  auto* values = new QCheckBox("Bars show their &values");
  values->setChecked(edits.bar_values);
  connect(values, &QCheckBox::toggled, this, [this](bool on) {
    edits_.bar_values = on;
    emit edited(edits_);
  });
  form->addRow({}, values);
  for (const std::vector<ChartSeries>* list : {&chart.series, &chart.bar_series}) {
    for (const ChartSeries& series : *list) {
      (new QListWidgetItem(qt(series.usual_label), series_))->setData(Qt::UserRole, qt(series.name));
    }
  }
  form->addRow(make_series_editor());

  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel |
                                       QDialogButtonBox::RestoreDefaults);
  connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  connect(this, &QDialog::rejected, this, [this, edits] { emit edited(edits); });
  connect(buttons->button(QDialogButtonBox::RestoreDefaults), &QPushButton::clicked, this, [this] {
    emit edited({});
    accept();
  });
  form->addRow(buttons);
  series_->setCurrentRow(0);
  resize(600, 460);
}

void FigureDialog::add_words(QFormLayout& form, const QString& label, const char* name,
                             std::optional<std::string> ChartEdits::* words, const std::string& usual) {
  auto* field = new QLineEdit(qt((edits_.*words).value_or("")));
  field->setObjectName(name);
  field->setPlaceholderText(qt(usual));
  field->setToolTip("Leave it empty for the usual text, or type a space for none");
  connect(field, &QLineEdit::textEdited, this, [this, words](const QString& text) {
    edits_.*words = text.isEmpty() ? std::nullopt : std::optional(text.toStdString());
    emit edited(edits_);
  });
  form.addRow(label, field);
}

QLayout* FigureDialog::make_series_editor() {
  series_->setObjectName("figure_series");
  series_->setAccessibleName("Series");
  label_->setObjectName("series_label");
  auto* fields = new QFormLayout;
  fields->addRow("&Name", label_);
  fields->addRow("C&olour", colour_);
  fields->addRow("&Marker", marker_);
  fields->addRow("&Line", line_);
  for (const auto& [name, text, step] :
       {std::tuple{"series_up", "Move U&p", -1}, {"series_down", "Move &Down", 1}}) {
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    connect(button, &QPushButton::clicked, this, [this, by = step] { move_series(by); });
    fields->addRow({}, button);
  }
  connect(series_, &QListWidget::currentRowChanged, this, &FigureDialog::show_series);
  connect(label_, &QLineEdit::textEdited, this,
          [this](const QString& text) { change_series(&SeriesEdit::label, text); });
  connect(colour_, &QPushButton::clicked, this, &FigureDialog::choose_colour);
  connect(marker_, &QComboBox::activated, this,
          [this] { change_series(&SeriesEdit::marker, qt(picked(*marker_))); });
  connect(line_, &QComboBox::activated, this,
          [this] { change_series(&SeriesEdit::line, qt(picked(*line_))); });
  auto* row = new QHBoxLayout;
  row->addWidget(series_, 1);
  row->addLayout(fields, 1);
  return row;
}

void FigureDialog::show_series() {
  const QListWidgetItem* item = series_->currentItem();
  const auto found =
      edits_.series.find(item == nullptr ? "" : item->data(Qt::UserRole).toString().toStdString());
  const SeriesEdit edit = found == edits_.series.end() ? SeriesEdit{} : found->second;
  label_->setText(qt(edit.label));
  label_->setPlaceholderText(item == nullptr ? "" : item->text());
  colour_->setText(edit.colour.empty() ? "Choose…" : qt(edit.colour));
  marker_->setCurrentIndex(marker_->findData(qt(edit.marker)));
  line_->setCurrentIndex(line_->findData(qt(edit.line)));
}

void FigureDialog::change_series(std::string SeriesEdit::* field, const QString& text) {
  if (const QListWidgetItem* item = series_->currentItem()) {
    edits_.series[item->data(Qt::UserRole).toString().toStdString()].*field = text.trimmed().toStdString();
    emit edited(edits_);
  }
}

void FigureDialog::move_series(int step) {
  const int from = series_->currentRow();
  if (from < 0 || from + step < 0 || from + step >= series_->count()) {
    return;
  }
  series_->insertItem(from + step, series_->takeItem(from));
  series_->setCurrentRow(from + step);
  edits_.order.clear();
  for (int row = 0; row < series_->count(); ++row) {
    edits_.order.push_back(series_->item(row)->data(Qt::UserRole).toString().toStdString());
  }
  emit edited(edits_);
}

void FigureDialog::choose_colour() {
  auto* dialog = new QColorDialog(QColor::fromString(colour_->text()), this);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  connect(dialog, &QColorDialog::colorSelected, this, [this](const QColor& colour) {
    change_series(&SeriesEdit::colour, colour.name());
    show_series();
  });
  dialog->open();
}

}  // namespace mulbench::ui
