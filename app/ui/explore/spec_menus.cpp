#include "app/ui/explore/spec_menus.h"

#include <QMenu>

#include "app/ui/widgets/text.h"
#include "engine/chart/grouping.h"

namespace mulbench::ui {
namespace {

constexpr size_t kMostValues = 32;

void add_check(QMenu& menu, const std::string& name, const std::string& text, bool checked,
               std::function<void()> toggle) {
  QAction* action = menu.addAction(button_text(qt(text)));
  action->setObjectName(qt(name));
  action->setCheckable(true);
  action->setChecked(checked);
  QObject::connect(action, &QAction::triggered, &menu, std::move(toggle));
}

template <typename Item>
void toggle_in(std::vector<Item>& items, const Item& item) {
  if (std::erase(items, item) == 0) {
    items.push_back(item);
  }
}

// A long axis is split into submenus, so that every value can be reached.
void add_values(QMenu& menu, const RunIndex& runs, size_t axis, std::span<const Code> codes, ChartSpec& spec,
                const std::function<void()>& changed) {
  const std::string& name = runs.study().axes[axis].name;
  const AxisColumn& column = runs.columns()[axis];
  const size_t share = (codes.size() + kMostValues - 1) / kMostValues;
  for (size_t first = 0; share > 1 && first < codes.size(); first += std::max(share, kMostValues)) {
    const auto part = codes.subspan(first, std::min(std::max(share, kMostValues), codes.size() - first));
    QMenu* submenu = menu.addMenu(button_text(
        qt(abbreviated(column.value(part.front())) + " to " + abbreviated(column.value(part.back())))));
    QObject::connect(submenu, &QMenu::aboutToShow, submenu, [=, &runs, &spec] {
      if (submenu->isEmpty()) {
        add_values(*submenu, runs, axis, part, spec, changed);
      }
    });
  }
  for (const Code code : share > 1 ? std::span<const Code>() : codes) {
    const Value& value = column.value(code);
    const bool checked = spec.only.contains(name) && std::ranges::count(spec.only.at(name), value) > 0;
    add_check(menu, "only " + name + '=' + to_string(value),
              name == kRunAxis ? value_label(runs, axis, code) : bare_label(runs.study().axes[axis], value),
              checked, [=, &spec] {
                toggle_in(spec.only[name], value);
                std::erase_if(spec.only, [](const auto& clause) { return clause.second.empty(); });
                changed();
              });
  }
}

}  // namespace

void fill_parts_menu(QMenu& menu, const RunIndex& runs, ChartSpec& spec,
                     const std::function<void()>& changed) {
  menu.clear();
  for (const Metric& metric : runs.study().metrics) {
    add_check(menu, "part " + metric.name, metric.label, std::ranges::count(spec.parts, metric.name) > 0,
              [&spec, changed, name = metric.name] {
                if (spec.parts != std::vector{name}) {
                  toggle_in(spec.parts, name);
                }
                changed();
              });
  }
}

void fill_only_menu(QMenu& menu, const RunIndex& runs, ChartSpec& spec,
                    const std::function<void()>& changed) {
  qDeleteAll(menu.findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
  menu.clear();
  add_check(menu, "only all", "All points", spec.only.empty(), [&spec, changed] {
    spec.only.clear();
    changed();
  });
  menu.addSeparator();
  for (size_t axis = 0; axis < runs.columns().size(); ++axis) {
    if (const std::vector<Code>& taken = runs.columns()[axis].taken; taken.size() > 1) {
      add_values(*menu.addMenu(button_text(qt(runs.study().axes[axis].label))), runs, axis, taken, spec,
                 changed);
    }
  }
}

QString summary_of(const Condition& only) {
  constexpr int kLongest = 24;
  QStringList clauses;
  for (const auto& [axis, values] : only) {
    clauses << qt(axis + '=' + (values.size() == 1 ? abbreviated(values.front()) : format_values(values)));
  }
  const QString text = clauses.isEmpty() ? "All points" : clauses.join(' ');
  return text.size() > kLongest ? text.left(kLongest - 1) + "…" : text;
}

}  // namespace mulbench::ui
