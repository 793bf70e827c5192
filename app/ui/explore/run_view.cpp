#include "app/ui/explore/run_view.h"

#include <algorithm>

#include <QBoxLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QRegularExpression>
#include <QScrollArea>
#include <QSplitter>

#include "app/ui/chart/chart_view.h"
#include "app/ui/explore/chart_controls.h"
#include "app/ui/explore/figure_dialog.h"
#include "app/ui/explore/saved_edits.h"
#include "app/ui/files/export_menu.h"
#include "app/ui/points/points_table.h"
#include "app/ui/widgets/action.h"
#include "app/ui/widgets/text.h"
#include "engine/chart/chart_arguments.h"

namespace mulbench::ui {
namespace {

QFrame* card_around(QWidget* content) {
  auto* card = new QFrame;
  card->setProperty("role", "card");
  auto* layout = new QVBoxLayout(card);
  layout->setContentsMargins(3, 3, 3, 3);
  layout->addWidget(content);
  return card;
}

QSplitter* split(const char* name, Qt::Orientation orientation, QWidget* main, QWidget* side) {
  auto* splitter = new QSplitter(orientation);
  splitter->setObjectName(name);
  splitter->setChildrenCollapsible(false);
  splitter->addWidget(main);
  splitter->addWidget(side);
  return splitter;
}

QString why_empty(const Run& run, const ChartData& data) {
  if (!data.series.empty()) {
    return std::ranges::all_of(data.series, &ChartSeries::hidden)
               ? "Every series is hidden. Click one in the legend, or choose Chart > Show All Series."
               : "A log scale cannot show zero. Switch Log off to see these values.";
  }
  const Tally tally = run.tally();
  if (tally.ok > 0) {
    return "No point of this run has what this chart needs. Pick another metric or axis above.";
  }
  return tally.pending > 0 ? "No results yet. They appear here as the points finish."
                           : "No point of this run gave a result. The table says why.";
}

QString shell_word(const std::string& argument) {
  static const QRegularExpression plain(R"(\A[-\w.,=+]+\z)");
  QString word = qt(argument);
  return plain.match(word).hasMatch() ? word : '\'' + word.replace('\'', R"('\'')") + '\'';
}

}  // namespace

RunView::RunView(ExportMenu* export_menu, QWidget* beside_table, QWidget* parent)
    : QWidget(parent),
      export_menu_(export_menu),
      controls_(new ChartControls(export_menu, this)),
      chart_(new ChartView),
      table_(new PointsTable),
      chart_and_panel_(new QSplitter) {
  // A legend too long for the window scrolls, rather than squeezing the plot away.
  auto* scroller = new QScrollArea;
  scroller->setWidget(chart_);
  scroller->setWidgetResizable(true);
  scroller->setFocusPolicy(Qt::NoFocus);

  QSplitter* lower = split("table_and_runs", Qt::Horizontal, card_around(table_), beside_table);
  lower->setStretchFactor(0, 1);
  lower->setSizes({740, 250});
  chart_and_panel_->setObjectName("chart_and_panel");
  chart_and_panel_->setChildrenCollapsible(false);
  chart_and_panel_->addWidget(card_around(scroller));
  chart_and_panel_->setStretchFactor(0, 1);
  QSplitter* rows = split("chart_and_table", Qt::Vertical, chart_and_panel_, lower);
  rows->setCollapsible(1, true);  // on a small screen the chart needs all the room
  rows->setSizes({6700, 3300});
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->setSpacing(8);
  column->addWidget(controls_);
  column->addWidget(rows, 1);

  add_chart_actions();
  connect_parts();
}

// The keys that the menu names work while the chart has the focus.
void RunView::add_chart_actions() {
  const auto add = [this](const char* name, const QString& text, auto task) {
    QAction* action = make_action(this, name, text);
    action->setEnabled(false);
    chart_->addAction(action);
    connect(action, &QAction::triggered, this, task);
  };
  add("zoom_in", "Zoom &In\t+", [this] { chart_->zoom_by(ChartView::kZoomStep); });
  add("zoom_out", "Zoom O&ut\t-", [this] { chart_->zoom_by(1 / ChartView::kZoomStep); });
  add("reset_zoom", "&Reset Zoom\t0", [this] { chart_->set_zoom({}); });
  add("show_all_series", "Show &All Series", [this] { hide_series({}); });
  add("edit_figure", "Edit &Figure…", [this] { edit_figure(); });
  add("copy_chart_command", "Copy the Chart's Co&mmand", [this] { copy_command(); });
  chart_->setContextMenuPolicy(Qt::CustomContextMenu);
  connect(chart_, &QWidget::customContextMenuRequested, this, [this](QPoint position) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addActions(actions());  // those that the window gave the whole view
    menu->addSeparator();
    menu->addActions(chart_->actions());
    menu->popup(chart_->mapToGlobal(position));
  });
}

void RunView::connect_parts() {
  connect(controls_, &ChartControls::changed, this, &RunView::redraw_with_saved_edits);
  connect(controls_, &ChartControls::notice, this, &RunView::notice);
  connect(chart_, &ChartView::hidden_changed, this, &RunView::hide_series);
  connect(chart_, &ChartView::zoomed, this, [this](const Zoom& zoom) {
    ChartSpec spec = chart_spec();
    spec.x_range = zoom.x;
    spec.y_range = zoom.y;
    controls_->set_spec(spec);
    export_menu_->set_subject(runs_, spec);
  });
  // The table holds the selection, and the chart follows it.
  connect(chart_, &ChartView::point_selected, table_, &PointsTable::select);
  connect(chart_, &ChartView::point_deselected, table_, &PointsTable::clearSelection);
  connect(table_, &PointsTable::point_selected, this, [this](PointPlace place) {
    chart_->select(place);
    emit point_selected(runs_.at(place.run), place.position);
  });
  const auto activate = [this](PointPlace place) {
    emit point_activated(runs_.at(place.run), place.position);
  };
  connect(chart_, &ChartView::point_activated, this, activate);
  connect(table_, &PointsTable::point_activated, this, activate);
}

void RunView::show_run(std::shared_ptr<const Run> run) {
  show_runs(run ? std::vector{std::move(run)} : std::vector<std::shared_ptr<const Run>>());
}

void RunView::set_overlays(std::vector<std::shared_ptr<const Run>> runs) {
  if (runs_.empty()) {
    return;
  }
  std::vector all{runs_.front()};
  std::ranges::copy_if(runs, std::back_inserter(all), [&](const auto& run) {
    return std::ranges::none_of(all, [&](const auto& shown) { return shown->header.id == run->header.id; });
  });
  if (all != runs_) {
    show_runs(std::move(all));
  }
}

void RunView::show_runs(std::vector<std::shared_ptr<const Run>> runs) {
  runs_ = std::move(runs);
  index_ = runs_.empty() ? nullptr : shared_index(runs_);
  chart_->select(std::nullopt);
  chart_->show_chart({}, {}, *theme_, {});  // it must not outlive the old runs
  controls_->set_runs(index_);
  table_->set_runs(index_);
  for (QAction* action : chart_->actions()) {
    action->setEnabled(!runs_.empty());
  }
  redraw_with_saved_edits();
}

void RunView::redraw_with_saved_edits() {
  ChartSpec spec = chart_spec();
  spec.edits = runs_.empty() ? ChartEdits{} : saved_edits(*run(), spec);
  set_chart(spec);
}

void RunView::edit_figure() {
  auto* dialog = new FigureDialog(chart_->chart(), chart_spec().edits, this);
  connect(dialog, &FigureDialog::edited, this, [this, edited = runs_.front()](const ChartEdits& edits) {
    if (edited.get() == run()) {  // a sweep may have brought another meanwhile
      ChartSpec spec = chart_spec();
      spec.edits = edits;
      save_edits(*edited, spec);
      set_chart(spec);
    }
  });
  dialog->open();
}

void RunView::set_chart(const ChartSpec& spec) {
  controls_->set_spec(spec);
  redraw();
}

void RunView::set_side_panel(QWidget* panel) {
  chart_and_panel_->addWidget(panel);
}

void RunView::refresh() {
  table_->refresh();
  redraw();
}

void RunView::set_theme(const Theme& theme) {
  theme_ = &theme;
  table_->set_theme(theme);
  redraw();
}

const ChartSpec& RunView::chart_spec() const {
  return controls_->spec();
}

QList<QAction*> RunView::chart_toggles() const {
  return controls_->toggles() + chart_->actions();
}

void RunView::hide_series(const std::vector<std::string>& names) {
  ChartSpec spec = chart_spec();
  spec.hidden = names;
  set_chart(spec);
}

void RunView::copy_command() {
  QString command = "mulbench export";
  for (const std::string& argument : chart_arguments(*index_, chart_spec())) {
    command += ' ' + shell_word(argument);
  }
  QGuiApplication::clipboard()->setText(command + " -o chart.pdf");
  emit notice("Copied the command that draws this chart.");
}

void RunView::redraw() {
  const ChartSpec& spec = chart_spec();
  export_menu_->set_subject(runs_, spec);
  if (runs_.empty()) {
    chart_->show_chart({}, {}, *theme_, "Pick a study on the left and press Run.");
    return;
  }
  try {
    ChartData drawn = build_chart(*index_, spec);
    const QString when_empty = why_empty(*run(), drawn);
    chart_->show_chart(std::move(drawn), spec, *theme_, when_empty, index_->runs());
  } catch (const std::exception& error) {
    chart_->show_chart({}, spec, *theme_, "This chart cannot be drawn: " + qt(error.what()));
  }
}

}  // namespace mulbench::ui
