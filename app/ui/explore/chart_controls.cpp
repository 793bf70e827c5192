#include "app/ui/explore/chart_controls.h"

#include <algorithm>
#include <utility>

#include <QActionGroup>
#include <QBoxLayout>
#include <QComboBox>
#include <QMenu>
#include <QToolButton>

#include "app/ui/explore/fields.h"
#include "app/ui/explore/spec_menus.h"
#include "app/ui/widgets/action.h"
#include "app/ui/widgets/flow_layout.h"
#include "app/ui/widgets/text.h"
#include "engine/chart/carry_over.h"
#include "engine/chart/chart_kinds.h"
#include "engine/chart/grouping.h"
#include "engine/chart/second_panel.h"
#include "engine/support/lists.h"

namespace mulbench::ui {
namespace {

// A named chart stays itself when it is zoomed or edited, or when a series is hidden.
ChartSpec unadjusted(ChartSpec spec) {
  spec.hidden.clear();
  spec.edits = {};
  spec.x_range = spec.y_range = std::nullopt;
  return spec;
}

}  // namespace

ChartControls::ChartControls(QMenu* export_menu, QWidget* parent)
    : QWidget(parent),
      preset_(make_picker("preset")),
      metric_(make_picker("metric")),
      parts_(make_menu_button("parts")),
      x_metric_(make_picker("x_metric")),
      beside_(make_picker("beside")),
      x_axis_(make_picker("x_axis")),
      series_(make_picker("series")),
      baseline_(make_picker("baseline")),
      only_(make_menu_button("only")),
      log_(make_toggle("log", "L&og Scale", Qt::CTRL | Qt::Key_L, "Use a logarithmic scale")),
      paper_(make_toggle("paper", "&Paper", Qt::CTRL | Qt::Key_3, "Show published figures")),
      peers_(make_toggle("peers", "P&eers", Qt::CTRL | Qt::Key_4, "Show other libraries' figures")) {
  log_->setIconText("Log");
  for (const KindTraits& kind : kChartKinds) {
    kinds_[kind.kind] =
        make_toggle(kind.name, kind.label, Qt::CTRL | static_cast<Qt::Key>(kind.key), kind.summary);
  }
  kinds_.at(ChartKind::HeatMap)->setIconText("Heat map");
  preset_->setPlaceholderText("Custom");
  lay_out(export_menu);
  connect_parts();
  set_runs(nullptr);
}

QAction* ChartControls::make_toggle(const QString& name, const QString& text, const QKeySequence& shortcut,
                                    const QString& hint) {
  QAction* action = make_action(this, name, text, shortcut, hint);
  action->setCheckable(true);
  return action;
}

// The fields that come and go with the kind have their own row, so that the buttons stay in place.
void ChartControls::lay_out(QMenu* export_menu) {
  auto* flow = new FlowLayout(6);
  auto* buttons = new FlowLayout(6);
  auto* rows = new QVBoxLayout;
  rows->setSpacing(6);
  rows->addLayout(flow);
  rows->addLayout(buttons);
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins({});
  row->addLayout(rows, 1);
  flow->addWidget(labelled("&Preset", preset_));
  flow->addWidget(labelled("&Metric", metric_));
  flow->addWidget(labelled("&Metrics", parts_));
  flow->addWidget(labelled("&Against", x_metric_));
  flow->addWidget(labelled("Besi&de", beside_));
  flow->addWidget(labelled("&X axis", x_axis_));
  flow->addWidget(labelled("&Series", series_));
  QList<QWidget*> kinds;
  auto* one_kind = new QActionGroup(this);
  for (const auto& [kind, action] : kinds_) {
    one_kind->addAction(action);
    kinds << button_for(action,
                        kinds.isEmpty() ? "first" : (kind == kChartKinds.back().kind ? "last" : "middle"));
  }
  buttons->addWidget(group(kinds, 0));
  buttons->addWidget(
      group({button_for(log_, "toggle"), button_for(paper_, "toggle"), button_for(peers_, "toggle")}, 4));
  buttons->addWidget(labelled("Re&lative to", baseline_));
  buttons->addWidget(labelled("&Only", only_));

  QToolButton* exporter = make_menu_button("export", export_menu);
  exporter->setText("Export");
  row->addWidget(exporter, 0, Qt::AlignTop);
}

void ChartControls::connect_parts() {
  const auto on_pick = [this](QComboBox* picker, auto task) {
    connect(picker, &QComboBox::activated, this, [this, task](int index) {
      task(index);
      apply();
    });
  };
  const auto on_toggle = [this](QAction* toggle, auto task) {
    connect(toggle, &QAction::triggered, this, [this, task](bool checked) {
      task(checked);
      apply();
    });
  };
  on_pick(preset_, [this](int index) { choose_preset(index); });
  on_pick(metric_, [this](int) {
    spec_.metric = picked(*metric_);
    metric_before_peers_.clear();
  });
  on_pick(x_metric_, [this](int) { spec_.x_metric = picked(*x_metric_); });
  on_pick(beside_, [this](int) { spec_.beside = picked(*beside_); });
  on_pick(x_axis_, [this](int) { choose_x_axis(); });
  on_pick(series_, [this](int) { spec_.series_axis = picked(*series_); });
  on_pick(baseline_, [this](int index) { spec_.baseline = baselines_.at(index); });
  for (const auto& each : kinds_) {
    on_toggle(each.second, [this, kind = each.first](bool) { spec_.kind = kind; });
  }
  on_toggle(log_, [this](bool on) { spec_.log_scale = on; });
  on_toggle(paper_, [this](bool on) { spec_.show_published = on; });
  on_toggle(peers_, [this](bool on) { choose_peers(on); });
  connect(parts_->menu(), &QMenu::aboutToShow, this,
          [this] { fill_parts_menu(*parts_->menu(), *runs_, spec_, [this] { apply(); }); });
  connect(only_->menu(), &QMenu::aboutToShow, this,
          [this] { fill_only_menu(*only_->menu(), *runs_, spec_, [this] { apply(); }); });
}

QList<QAction*> ChartControls::toggles() const {
  QList<QAction*> all;
  for (const auto& [kind, action] : kinds_) {
    all << action;
  }
  return all << log_ << paper_ << peers_;
}

void ChartControls::set_runs(std::shared_ptr<const RunIndex> runs) {
  only_->menu()->close();  // its submenus fill themselves from the old runs
  const std::shared_ptr<const RunIndex> before = std::exchange(runs_, std::move(runs));
  const std::vector<ChartSpec> old_presets = std::exchange(presets_, {});
  const QString preset = preset_->currentData().toString();
  metric_before_peers_.clear();
  setEnabled(runs_ != nullptr);
  if (runs_) {
    offer_choices();
    const ChartSpec& usual = presets_.front();
    if (!before || before->study().id != runs_->study().id ||
        before->is_across_studies() != runs_->is_across_studies()) {
      spec_ = usual;
    } else if (!preset.isEmpty() && preset_->findData(preset) >= 0) {
      spec_ = presets_.at(preset_->findData(preset));
    } else {
      spec_ = carried_over(spec_, old_presets.front(), usual, *runs_);
    }
    const bool has_metrics =
        offers(*metric_, spec_.metric) && (spec_.x_metric.empty() || offers(*metric_, spec_.x_metric)) &&
        std::ranges::all_of(spec_.parts, [this](const std::string& part) { return offers(*metric_, part); });
    spec_ = has_metrics ? spec_ : usual;
    spec_.x_axis = offers(*x_axis_, spec_.x_axis) ? spec_.x_axis : usual.x_axis;
    spec_.series_axis = offers(*series_, spec_.series_axis) ? spec_.series_axis : usual.series_axis;
  }
  show_spec();
}

void ChartControls::offer_choices() {
  const StudyDescription& study = runs_->study();
  for (QComboBox* picker : {preset_, metric_, x_metric_, x_axis_, series_}) {
    picker->clear();
  }
  presets_.push_back(default_chart(*runs_));
  preset_->addItem("Default");
  for (const ChartPreset& preset : runs_->is_across_studies() ? std::vector<ChartPreset>() : study.charts) {
    presets_.push_back(chart_of(*runs_, preset));
    add_option(*preset_, preset.name, preset.label, {});
  }
  for (const Metric& metric : study.metrics) {
    const bool is_shared = std::ranges::all_of(runs_->runs(), [&](const Run* run) {
      return std::ranges::count(run->study.metrics, metric.name, &Metric::name) > 0;
    });
    if (is_shared || !runs_->is_across_studies() || metric.name == presets_.front().metric) {
      add_option(*metric_, metric.name, metric.label, metric.summary);
      add_option(*x_metric_, metric.name, metric.label, metric.summary);
    }
  }
  for (const Axis& axis : study.axes) {
    if (!runs_->columns()[runs_->axis_number(axis.name)].taken.empty()) {
      add_option(*x_axis_, axis.name, axis.label, axis.summary);
      add_option(*series_, axis.name, axis.label, axis.summary);
    }
  }
  offer_baselines();
}

void ChartControls::offer_baselines() {
  constexpr size_t kMostValues = 32;
  baseline_->clear();
  baseline_->addItem("Nothing");
  baselines_.assign(1, {});
  for (size_t axis = 0; axis < runs_->columns().size(); ++axis) {
    const AxisColumn& column = runs_->columns()[axis];
    const std::string& name = runs_->study().axes[axis].name;
    for (size_t i = 0; column.taken.size() > 1 && i < std::min(column.taken.size(), kMostValues); ++i) {
      const Value& value = column.value(column.taken[i]);
      baselines_.push_back({{name, value}});
      baseline_->addItem(qt(value_label(*runs_, axis, column.taken[i])));
    }
  }
}

void ChartControls::offer_second_metrics() {
  beside_->clear();
  add_option(*beside_, {}, "Nothing", "A second panel shows another metric in the same unit");
  ChartSpec tried = spec_;
  for (const Metric& metric : runs_ ? std::span(runs_->study().metrics) : std::span<const Metric>()) {
    tried.beside = metric.name;
    if (may_have_second_panel(*runs_, tried)) {
      add_option(*beside_, metric.name, metric.label, metric.summary);
    }
  }
  spec_.beside = offers(*beside_, spec_.beside) ? spec_.beside : "";
}

void ChartControls::set_spec(const ChartSpec& spec) {
  spec_ = spec;
  show_spec();
}

void ChartControls::show_spec() {
  const bool across = runs_ && runs_->is_across_studies();
  const bool stacked = spec_.kind == ChartKind::Stacked;
  const bool scatter = spec_.kind == ChartKind::Scatter;
  // Two presets may give one chart, and the arrow keys must get past the second.
  const auto chosen = static_cast<size_t>(preset_->currentIndex());
  const bool still_holds = chosen < presets_.size() && presets_[chosen] == unadjusted(spec_);
  const size_t preset = still_holds ? chosen : index_of(presets_, unadjusted(spec_));
  preset_->setCurrentIndex(preset < presets_.size() ? static_cast<int>(preset) : -1);
  offer_second_metrics();
  for (const auto& [picker, name] : {std::pair{metric_, &spec_.metric},
                                     {beside_, &spec_.beside},
                                     {x_metric_, &spec_.x_metric},
                                     {x_axis_, &spec_.x_axis},
                                     {series_, &spec_.series_axis}}) {
    picker->setCurrentIndex(picker->findData(qt(*name)));
  }
  if (runs_ && index_of(baselines_, spec_.baseline) == baselines_.size()) {
    baselines_.push_back(spec_.baseline);
    baseline_->addItem(qt(runs_->study().arguments_for(spec_.baseline)));
  }
  baseline_->setCurrentIndex(static_cast<int>(index_of(baselines_, spec_.baseline)));
  parts_->setText(counted(std::ssize(spec_.parts), "part"));
  only_->setText(button_text(summary_of(spec_.only)));
  for (const auto& [field, shown] : std::initializer_list<std::pair<QWidget*, bool>>{
           {preset_, presets_.size() > 1},
           {metric_, !stacked},
           {parts_, stacked},
           {x_metric_, scatter},
           {beside_, beside_->count() > 1 && (spec_.show_peers || !spec_.beside.empty())},
           {x_axis_, !across && traits_of(spec_.kind).has_x_axis},
           {series_, !across}}) {
    field->parentWidget()->setVisible(shown);
  }

  for (const auto& [kind, action] : kinds_) {
    action->setEnabled(runs_ && (!across || kind == ChartKind::Bars));
  }
  kinds_.at(spec_.kind)->setChecked(true);
  const auto has_figures = [&](std::string Figure::* owner) {
    return runs_ && !across &&
           std::ranges::any_of(runs_->study().literature.figures,
                               [&](const Figure& figure) { return !(figure.*owner).empty(); });
  };
  log_->setEnabled(runs_ && !stacked);
  log_->setChecked(spec_.log_scale);
  paper_->setEnabled(has_figures(&Figure::paper));
  paper_->setChecked(spec_.show_published);
  peers_->setEnabled(has_figures(&Figure::peer));
  peers_->setChecked(spec_.show_peers);
}

void ChartControls::apply() {
  complete_chart(*runs_, spec_);
  spec_.claim.clear();
  spec_.x_range = spec_.y_range = std::nullopt;
  show_spec();
  emit changed();
}

void ChartControls::choose_preset(int index) {
  spec_ = presets_.at(index);
  metric_before_peers_.clear();
  if (index == 0) {
    return;
  }
  const ChartPreset& preset = runs_->study().charts.at(index - 1);
  std::vector<std::string> sweep;
  bool is_covered = true;
  for (const auto& clause : preset.sweep) {
    sweep.push_back(clause.first + '=' + format_values(clause.second));
    is_covered = is_covered && std::ranges::all_of(clause.second, [&](const Value& value) {
                   return has_value(*runs_, clause.first, value);
                 });
  }
  emit notice(is_covered ? QString()
                         : qt("“" + preset.label + "” is fullest with a run of " + joined(sweep, " ") + '.'));
}

// A line from one name to the next would suggest values in between.
void ChartControls::choose_x_axis() {
  spec_.x_axis = picked(*x_axis_);
  if (spec_.kind == ChartKind::Lines || spec_.kind == ChartKind::Bars) {
    spec_.kind = runs_->study().axis(spec_.x_axis).range ? ChartKind::Lines : ChartKind::Bars;
  }
}

void ChartControls::choose_peers(bool shown) {
  const StudyDescription& study = runs_->study();
  const std::vector<std::string> metrics = metrics_with_peers(study);
  const auto quoted = [&](const std::string& metric) { return qt("“" + study.metric(metric).label + "”"); };
  spec_.show_peers = shown;
  if (shown && !metrics.empty() && index_of(metrics, spec_.metric) == metrics.size()) {
    metric_before_peers_ = std::exchange(spec_.metric, metrics.front());
    emit notice("Peers have no figures in " + quoted(metric_before_peers_) + ", so the chart now shows " +
                quoted(spec_.metric) + '.');
  } else if (!shown && !metric_before_peers_.empty()) {
    spec_.metric = std::exchange(metric_before_peers_, {});
    emit notice("The chart shows " + quoted(spec_.metric) + " again.");
  }
}

}  // namespace mulbench::ui
