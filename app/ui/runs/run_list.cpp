#include "app/ui/runs/run_list.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QListView>
#include <QScopedValueRollback>

#include "app/lab/run_search.h"
#include "app/ui/runs/label_dialog.h"
#include "app/ui/widgets/action.h"
#include "app/ui/widgets/card_delegate.h"
#include "app/ui/widgets/text.h"

namespace mulbench::ui {

RunList::RunList(Store& store)
    : store_(store),
      matches_(new RunsModel(this)),
      view_(new QListView),
      search_(new QLineEdit),
      empty_(make_label({}, "empty")) {
  setProperty("role", "card");
  view_->setObjectName("runs");
  view_->setAccessibleName("Runs");
  view_->setModel(matches_);
  view_->setItemDelegate(new CardDelegate(view_));
  view_->setUniformItemSizes(true);
  view_->setSelectionMode(QListView::ExtendedSelection);
  view_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  view_->setVerticalScrollMode(QListView::ScrollPerPixel);
  view_->setContextMenuPolicy(Qt::ActionsContextMenu);
  search_->setObjectName("run_search");
  search_->setAccessibleName("Search runs");
  search_->setPlaceholderText("Search");
  empty_->setAlignment(Qt::AlignCenter);
  make_actions();

  QToolButton* undo = button_for(undo_, "link");
  undo->hide();
  connect(undo_, &QAction::enabledChanged, undo, &QWidget::setVisible);
  auto* top = new QHBoxLayout;
  top->setContentsMargins(10, 0, 2, 0);
  top->addWidget(make_label("Runs", "heading"));
  top->addWidget(search_, 1);
  top->addWidget(undo);
  QLabel* hint = make_label("Ctrl+click overlays runs", "hint");
  hint->setIndent(10);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(6, 7, 6, 5);
  column->setSpacing(4);
  column->addLayout(top);
  column->addWidget(view_, 1);
  column->addWidget(empty_, 1);
  column->addWidget(hint);

  connect(search_, &QLineEdit::textChanged, this, &RunList::show_matches);
  connect(search_, &QLineEdit::returnPressed, this, [this] {
    view_->setCurrentIndex(matches_->index(0));
    view_->setFocus();
  });
  connect(view_->selectionModel(), &QItemSelectionModel::selectionChanged, this, &RunList::pick_selected);
}

void RunList::make_actions() {
  const auto add = [this](const char* name, const char* text, const QKeySequence& keys, auto task) {
    QAction* action = make_action(this, name, text, keys);
    connect(action, &QAction::triggered, this, task);
    addAction(action);
    return action;
  };
  add("newer", "Show &Newer Run", Qt::ALT | Qt::Key_Up, [this] { step(-1); });
  add("older", "Show &Older Run", Qt::ALT | Qt::Key_Down, [this] { step(1); });
  add("find_run", "&Find a Run", Qt::CTRL | Qt::Key_F, [this] {
    search_->selectAll();
    search_->setFocus();
  });
  label_ = add("label_run", "Name and No&tes…", Qt::Key_F2, &RunList::label_shown);
  delete_ = add("delete_run", "D&elete Run", Qt::CTRL | Qt::Key_Delete, &RunList::delete_shown);
  undo_ = add("undo_delete", "&Undo Delete", Qt::CTRL | Qt::Key_Z, &RunList::undo_delete);
  undo_->setIconText("Undo");
  undo_->setEnabled(false);
  view_->addActions({label_, delete_, undo_});
}

void RunList::reload() {
  all_ = store_.runs();
  show_matches();
}

const RunSummary* RunList::find(int64_t run_id) const {
  const auto found = std::ranges::find(all_, run_id, [](const RunSummary& run) { return run.header.id; });
  return found == all_.end() ? nullptr : &*found;
}

void RunList::show_matches() {
  std::vector<RunSummary> matching;
  std::ranges::copy_if(all_, std::back_inserter(matching), [&](const RunSummary& run) {
    return matches_search(run, search_->text().toStdString());
  });
  view_->setVisible(!matching.empty());
  empty_->setVisible(matching.empty());
  empty_->setText(all_.empty() ? "Every run is kept, and listed here." : "No run has these words.");
  matches_->set_runs(std::move(matching));
  mark_shown(shown_);
}

void RunList::set_running(int64_t run_id) {
  running_ = run_id;
  label_->setEnabled(!shown_.empty());
  delete_->setEnabled(!shown_.empty() && std::ranges::count(shown_, running_) == 0);
}

void RunList::set_tally(int64_t run_id, const Tally& tally) {
  for (RunSummary& run : all_) {
    run.tally = run.header.id == run_id ? tally : run.tally;
  }
  matches_->set_tally(run_id, tally);
}

void RunList::mark_shown(std::vector<int64_t> run_ids) {
  const QScopedValueRollback marking(marking_, true);
  shown_ = std::move(run_ids);
  QItemSelection selection;
  for (const int64_t run_id : shown_) {
    selection.select(matches_->index_of(run_id), matches_->index_of(run_id));
  }
  view_->selectionModel()->select(selection, QItemSelectionModel::ClearAndSelect);
  if (!selection.isEmpty() && (shown_.size() == 1 || !view_->currentIndex().isValid())) {
    view_->selectionModel()->setCurrentIndex(selection.first().topLeft(), QItemSelectionModel::NoUpdate);
  }
  set_running(running_);
}

// Runs that stay selected keep their order, so the main one stays the main one.
void RunList::pick_selected() {
  if (marking_) {
    return;
  }
  std::vector<int64_t> picks = shown_;
  std::erase_if(picks,
                [&](int64_t id) { return !view_->selectionModel()->isSelected(matches_->index_of(id)); });
  for (const QModelIndex& row : view_->selectionModel()->selectedRows()) {
    if (std::ranges::count(picks, matches_->id_at(row)) == 0) {
      picks.push_back(matches_->id_at(row));
    }
  }
  if (picks.empty()) {
    mark_shown(shown_);
  } else if (picks != shown_) {
    emit picked(picks);
  }
}

void RunList::step(int rows) {
  if (const QModelIndex next = matches_->index(view_->currentIndex().row() + rows); next.isValid()) {
    view_->selectionModel()->setCurrentIndex(next, QItemSelectionModel::ClearAndSelect);
  }
}

void RunList::label_shown() {
  if (const RunSummary* run = find(shown_.at(0))) {
    auto* dialog = new LabelDialog(run->header, window());
    connect(dialog, &QDialog::accepted, this, [this, dialog] {
      edit([&] { store_.relabel(dialog->header()); });
      emit picked(std::vector(shown_));
    });
    dialog->open();
  }
}

// Only what the user can see highlighted: a search may hide a run that is on show.
void RunList::delete_shown() {
  const QModelIndexList rows = view_->selectionModel()->selectedRows();
  if (!view_->isVisible() || rows.empty()) {
    return;
  }
  const int row = rows.first().row();
  std::vector<int64_t> deleted;
  QStringList names;
  edit([&] {
    for (const QModelIndex& doomed : rows) {
      store_.delete_run(matches_->id_at(doomed));
      names << QString::number(deleted.emplace_back(matches_->id_at(doomed)));
    }
  });
  if (!deleted.empty()) {
    deletions_.push_back(deleted);
    undo_->setEnabled(true);
    const QModelIndex next = matches_->index(std::min(row, matches_->rowCount() - 1));
    emit picked(next.isValid() ? std::vector{matches_->id_at(next)} : std::vector<int64_t>{});
    emit notice((names.size() == 1 ? "Deleted run " : "Deleted runs ") + names.join(", ") +
                ". Ctrl+Z undoes it.");
  }
}

void RunList::undo_delete() {
  const std::vector<int64_t> restored = deletions_.back();
  deletions_.pop_back();
  edit([&] {
    for (const int64_t run_id : restored) {
      store_.restore_run(run_id);
    }
    emit picked(restored);
  });
}

void RunList::edit(const std::function<void()>& change) {
  try {
    change();
    reload();
  } catch (const std::exception& error) {
    emit failed("The change was not saved: " + qt(error.what()));
  }
  undo_->setEnabled(!deletions_.empty());
  emit edited();
}

}  // namespace mulbench::ui
