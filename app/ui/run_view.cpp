#include "app/ui/run_view.h"

#include <QAbstractProxyModel>
#include <QBoxLayout>
#include <QScrollArea>
#include <QSplitter>

#include "app/ui/chart/chart_view.h"
#include "app/ui/chart_controls.h"
#include "app/ui/export_menu.h"
#include "app/ui/points_table.h"
#include "app/ui/text.h"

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
  const Tally tally = run.tally();
  if (!data.series.empty()) {
    return "A log scale cannot show zero. Switch Log off to see these values.";
  }
  if (tally.ok > 0) {
    return "No point of this run has this metric along this axis. Pick others above.";
  }
  return tally.pending > 0 ? "No results yet. They appear here as the points finish."
                           : "No point of this run gave a result. The table says why.";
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
  rows->setSizes({6700, 3300});
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->setSpacing(8);
  column->addWidget(controls_);
  column->addWidget(rows, 1);

  connect(controls_, &ChartControls::changed, this, &RunView::redraw);
  connect(controls_, &ChartControls::notice, this, &RunView::notice);
  const auto position_of = [this](const QModelIndex& index) {
    return static_cast<size_t>(qobject_cast<QAbstractProxyModel*>(table_->model())->mapToSource(index).row());
  };
  connect(table_->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
          [this, position_of](const QModelIndex& index) {
            if (index.isValid()) {
              emit point_selected(run_, position_of(index));
            }
          });
  connect(table_, &QTableView::activated, this,
          [this, position_of](const QModelIndex& index) { emit point_activated(run_, position_of(index)); });
}

void RunView::show_run(std::shared_ptr<const Run> run) {
  controls_->set_run(*run);
  run_ = std::move(run);
  overlays_.clear();
  table_->set_run(run_);
  redraw();
}

void RunView::set_overlays(std::vector<std::shared_ptr<const Run>> runs) {
  overlays_ = std::move(runs);
  redraw();
}

void RunView::set_chart(const ChartSpec& spec) {
  controls_->show_spec(spec);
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

QList<QAction*> RunView::chart_toggles() const {
  return controls_->toggles();
}

void RunView::redraw() {
  if (!run_) {
    chart_->show_chart({}, {}, *theme_, "Pick a study on the left and press Run.");
    return;
  }
  const ChartSpec spec = controls_->spec();
  export_menu_->set_subject(run_, spec);
  try {
    ChartData drawn = build_chart(*run_, spec);
    const QString when_empty = why_empty(*run_, drawn);
    chart_->show_chart(std::move(drawn), spec, *theme_, when_empty);
  } catch (const std::exception& error) {
    chart_->show_chart({}, spec, *theme_, "This chart cannot be drawn: " + qt(error.what()));
  }
}

}  // namespace mulbench::ui
