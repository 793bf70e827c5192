#pragma once

#include "app/ui/lesson/ink.h"
#include "engine/client/lesson_show.h"

namespace mulbench::ui {

// The roles with a label that some cell takes, each once.
std::vector<const lesson::Role*> legend_roles(const lesson::Show& show);
// "Counts are simulated", or "Counts are simulated; modelled for Cycles".
QString origins_of_counts(const lesson::Show& show);

// The roles' colours and the counters' origins, along the bottom of the room. Returns the height that it
// took.
qreal paint_legend(const Ink& ink, const QRectF& room, const lesson::Show& show);

}  // namespace mulbench::ui
