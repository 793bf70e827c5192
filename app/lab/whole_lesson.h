// What takes more than one chapter's traces: a lesson's measured charts, and all of its chapters.
#pragma once

#include "engine/client/lesson_show.h"

namespace mulbench {

// Nothing is stored. A chart that cannot be measured gets an excuse. Throws Cancelled.
lesson::MeasuredChart measure_chart(const WorkerFactory& workers, const std::string& study,
                                    const lesson::ChartToMeasure& wanted, const std::stop_token& stop = {});

// The selection's chapter as it was chosen, and with `whole` the others as they open. Their charts are
// measured.
std::vector<lesson::Show> load_chapters(const WorkerFactory& workers, const std::string& study,
                                        const lesson::Selection& selection, bool whole,
                                        const std::stop_token& stop = {});

}  // namespace mulbench
