// The menus for the parts of a ChartSpec that are lists. Each edits the spec, and then calls `changed`.
#pragma once

#include <functional>

#include <QString>

#include "engine/chart/run_index.h"

class QMenu;

namespace mulbench::ui {

void fill_parts_menu(QMenu& menu, const RunIndex& runs, ChartSpec& spec,
                     const std::function<void()>& changed);
void fill_only_menu(QMenu& menu, const RunIndex& runs, ChartSpec& spec, const std::function<void()>& changed);

// "All points", or "bits=160".
QString summary_of(const Condition& only);

}  // namespace mulbench::ui
