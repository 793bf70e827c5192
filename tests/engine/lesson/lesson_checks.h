// What every lesson must pass. All go through Study::trace() and its JSON, as the player does.
#pragma once

#include "engine/lesson/protocol.h"
#include "engine/plugin/study.h"

namespace mulbench::lesson::test {

Channel channel_to(plugin::Study& study);

// Settings and operands that are not named take their usual values.
Trace trace_of(plugin::Study& study, const std::string& chapter, const std::string& variant,
               const Point& settings = {}, const Facts& operands = {});

// Captions fit, there are 2 to 40 key steps, views do not overlap, and stepping back restores each state.
void expect_well_formed(const Trace& trace);

// The trace's result is what `eval` gives for its point and input.
void expect_matches_eval(plugin::Study& study, const Trace& trace);

// Each counter that names a metric ends at the value and the origin that `run` reads on its input number
// `index`. Where counts depend on the input, trace that input. Fails if no counter names a metric.
void expect_matches_run(plugin::Study& study, const Trace& trace, int index = 0, int64_t seed = 1);

// The operand is refused by name, for a reason that contains `reason`.
void expect_refused(plugin::Study& study, const std::string& chapter, const std::string& operand,
                    const std::string& text, const std::string& reason);

// Traces every variant of every chapter on its usual input. Each must be well formed, and match `eval` if it
// has a point. Every operand must refuse nonsense. Returns the traces, for expect_matches_run().
std::vector<Trace> expect_sound_lesson(plugin::Study& study);

}  // namespace mulbench::lesson::test
