#include "app/ui/sweep/study_panel.h"

#include <algorithm>

#include <QBoxLayout>
#include <QCoreApplication>
#include <QLabel>
#include <QListWidget>
#include <QTimer>
#include <QToolButton>

#include "app/ui/sweep/code_options_dialog.h"
#include "app/ui/sweep/sweep_editor.h"
#include "app/ui/widgets/card_delegate.h"
#include "app/ui/widgets/text.h"
#include "app/workers/worker_process.h"
#include "engine/client/code_inspection.h"
#include "engine/code_file.h"
#include "engine/support/lists.h"
#include "engine/sweep/code_reader.h"

namespace mulbench::ui {

StudyPanel::StudyPanel(const Catalog& catalog, QWidget* parent)
    : QScrollArea(parent),
      catalog_(catalog),
      workers_(local_workers((QCoreApplication::applicationDirPath() + "/mulbench-worker").toStdString())),
      list_(new QListWidget),
      summary_(make_label({}, "muted")),
      featured_(new QToolButton),
      editor_(new SweepEditor) {
  featured_->setObjectName("featured_chart");
  featured_->setProperty("role", "link");
  list_->setObjectName("studies");
  list_->setAccessibleName("Studies");
  list_->setItemDelegate(new CardDelegate(list_));
  list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  list_->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  summary_->setObjectName("study_summary");

  auto* content = new QWidget;
  auto* column = new QVBoxLayout(content);
  column->setContentsMargins(14, 12, 14, 8);
  column->addWidget(make_label("Studies", "heading"));
  column->addWidget(list_);
  column->addWidget(summary_);
  column->addWidget(featured_);
  column->addSpacing(4);
  column->addWidget(editor_);
  column->addStretch(1);
  setWidget(content);
  content->setAutoFillBackground(false);
  setWidgetResizable(true);
  setFocusPolicy(Qt::NoFocus);

  connect(editor_, &SweepEditor::changed, this, [this] {
    if (const auto& sweep = editor_->sweep()) {
      drafts_[sweep->study] = *sweep;
    }
    emit changed();
  });
  connect(editor_, &SweepEditor::symbol_settled, this, &StudyPanel::try_code);
  connect(editor_, &SweepEditor::options_asked, this, [this](size_t index) {
    const auto apply = [this, index](const CodeOptions& options) { set_options(index, options); };
    (new CodeOptionsDialog(editor_->draft().code.at(index), apply, window()))->open();
  });
  connect(featured_, &QToolButton::clicked, this, [this] {
    const ChartPreset& chart = *featured_chart();
    Sweep sweep = editor_->draft();
    sweep.axes = chart.sweep;
    load_sweep(sweep);
    emit chart_asked(chart);
  });
  fill_list();
  show_picked();
  connect(list_, &QListWidget::currentRowChanged, this, &StudyPanel::show_picked);
  connect(list_, &QListWidget::currentRowChanged, this, [this] {
    if (list_->hasFocus() && picked() != nullptr) {
      emit study_picked(picked()->id);
    }
  });
}

void StudyPanel::fill_list() {
  for (const StudyDescription& study : catalog_.studies) {
    auto* item = new QListWidgetItem(qt(study.title), list_);
    item->setToolTip(tooltip(qt(study.title + " (" + study.id + ')')));
    drafts_[study.id] = {.study = study.id};
  }
  for (const BrokenPlugin& plugin : catalog_.broken) {
    auto* item = new QListWidgetItem(qt(plugin.id + " (broken)"), list_);
    item->setData(CardDelegate::kDetailsRole, QStringList{qt(plugin.reason).simplified()});
    item->setData(CardDelegate::kAlarmRole, true);
    item->setToolTip(tooltip(qt(plugin.reason)));
  }
  int height = 0;
  for (int row = 0; row < list_->count(); ++row) {
    height += list_->sizeHintForRow(row);
  }
  list_->setFixedHeight(height);
  list_->setCurrentRow(0);
}

const StudyDescription* StudyPanel::picked() const {
  const auto row = static_cast<size_t>(list_->currentRow());
  return row < catalog_.studies.size() ? &catalog_.studies[row] : nullptr;
}

const ChartPreset* StudyPanel::featured_chart() const {
  if (picked() == nullptr) {
    return nullptr;
  }
  const auto found = std::ranges::find(picked()->charts, true, &ChartPreset::featured);
  return found == picked()->charts.end() ? nullptr : &*found;
}

void StudyPanel::show_picked() {
  const ChartPreset* chart = featured_chart();
  featured_->setVisible(chart != nullptr);
  featured_->setText(chart != nullptr ? button_text("Run “" + qt(chart->label) + "”") : "");
  const StudyDescription* study = picked();
  editor_->setVisible(study != nullptr);
  if (study != nullptr) {
    summary_->setText(qt(study->summary));
    editor_->edit(*study, Sweep(drafts_.at(study->id)));
    return;
  }
  if (list_->currentRow() < 0) {
    summary_->setText("No study is installed. Run “mulbench doctor” in a terminal to see what is missing.");
  } else {
    const auto& plugin =
        catalog_.broken.at(static_cast<size_t>(list_->currentRow()) - catalog_.studies.size());
    summary_->setText("This plugin did not load: " + qt(plugin.reason));
  }
  emit changed();
}

bool StudyPanel::load_sweep_of(const Run& run) {
  Sweep sweep = run.sweep;
  sweep.study = run.study.id;
  // Code that came without its source cannot run here.
  for (const UserCode& code : run.sweep.code) {
    if (code.content.empty()) {
      remove_code(sweep, code.strategy);
    }
  }
  return load_sweep(sweep);
}

bool StudyPanel::load_sweep(const Sweep& sweep) {
  const auto study = std::ranges::find(catalog_.studies, sweep.study, &StudyDescription::id);
  if (study == catalog_.studies.end()) {
    return false;
  }
  list_->setCurrentRow(static_cast<int>(study - catalog_.studies.begin()));
  editor_->edit(*study, sweep);
  return true;
}

bool StudyPanel::add_code(const QString& file) {
  const auto takes_it = [&](const StudyDescription& study) {
    return takes_code_file(study, file.toStdString());
  };
  const auto first = std::ranges::find_if(catalog_.studies, takes_it);
  if (first == catalog_.studies.end()) {
    return false;
  }
  const StudyDescription& study = picked() != nullptr && takes_it(*picked()) ? *picked() : *first;
  UserCode code = read_user_code(study, file.toStdString());
  list_->setCurrentRow(static_cast<int>(&study - catalog_.studies.data()));

  Sweep sweep = editor_->draft();
  // A file that is dropped again keeps its function and its options.
  if (const auto known = std::ranges::find(sweep.code, code.path, &UserCode::path);
      known != sweep.code.end()) {
    code.symbol = known->symbol;
    code.options = known->options;
    code = read_again(study, code);
    known->options = code.options;
  }
  const std::string strategy = mulbench::add_code(study, sweep, std::move(code));
  for (const std::string& axis : axes_for_code(study, sweep)) {
    if (sweep.axes.contains(axis)) {
      add_once(sweep.axes[axis], Value(strategy));
    }
  }
  editor_->edit(study, sweep);
  QTimer::singleShot(0, this, [this] {  // once it is laid out
    if (QWidget* rows = editor_->code_list()) {
      ensureWidgetVisible(rows);
    }
  });
  fit_to_code(std::ranges::find(sweep.code, strategy, &UserCode::strategy) - sweep.code.begin());
  return true;
}

void StudyPanel::set_options(size_t index, const CodeOptions& options) {
  Sweep sweep = editor_->draft();
  UserCode& code = sweep.code.at(index);
  if (std::error_code missing; std::filesystem::exists(code.path, missing)) {
    const std::filesystem::path folder = std::filesystem::path(code.path).parent_path();
    const UserCode fresh = read_user_code(*picked(), code.path, code.symbol, code.imported,
                                          seen_from_code(options, folder, code.path));
    std::tie(code.content, code.includes, code.options) =
        std::tie(fresh.content, fresh.includes, fresh.options);
  } else {
    check_options(code.options = options);
  }
  code.hash = hash_of(code);
  editor_->edit(*picked(), sweep);
  try_code(index);
}

void StudyPanel::try_code(size_t index) {
  try {
    fit_to_code(index);
  } catch (const std::exception& error) {
    editor_->show_code_error(qt(error.what()));
  }
}

// The values that suit earlier code stay.
void StudyPanel::fit_to_code(size_t index) {
  const StudyDescription& study = *picked();
  Sweep sweep = editor_->draft();
  if (sweep.code.at(index).needs_trust()) {
    return;  // it is built only when Run has asked
  }
  const Condition limits = inspect_code(workers_, study, sweep, read_again(study, sweep.code.at(index)));
  // An axis that is at its defaults follows them to the code's target.
  const StudyDescription offered = with_code(study, sweep.code);
  const Sweep before = sweep;
  std::erase_if(sweep.axes, [&](const auto& axis) {
    return !limits.contains(axis.first) &&
           std::ranges::is_permutation(axis.second, defaults_in(offered, before, offered.axis(axis.first)));
  });
  for (const auto& [axis, values] : limits) {
    std::set<Value> wanted(values.begin(), values.end());
    if (sweep.code.size() > 1) {
      wanted.insert(sweep.axes[axis].begin(), sweep.axes[axis].end());
    }
    sweep.axes[axis] = offered.axis(axis).in_order(wanted);
  }
  editor_->edit(study, sweep);
}

void StudyPanel::reset_to_defaults() {
  editor_->reset_to_defaults();
}

std::optional<Sweep> StudyPanel::sweep() const {
  std::optional<Sweep> sweep = picked() != nullptr ? editor_->sweep() : std::nullopt;
  if (sweep) {
    for (UserCode& code : sweep->code) {
      code = read_again(*picked(), code);
    }
  }
  return sweep;
}

QString StudyPanel::verdict() const {
  return picked() != nullptr ? editor_->verdict() : "There is no working study to run.";
}

}  // namespace mulbench::ui
