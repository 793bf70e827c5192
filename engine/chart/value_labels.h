// An axis's values in words for a figure.
#pragma once

#include "engine/chart/run_index.h"

namespace mulbench {

// Whether the axis tunes a strategy, where the others set the scene.
bool is_option(const StudyDescription& study, const Axis& axis);

// Where the axis is named elsewhere: "Karatsuba", "256".
std::string bare_label(const Axis& axis, const Value& value);
// A name explains itself. A number, or an option such as "on", comes with its axis: "2 threads", "unroll on".
std::string value_label(const StudyDescription& study, const Axis& axis, const Value& value);
std::string value_label(const RunIndex& index, size_t axis, Code code);
// The same as it is typed: "threads=2".
std::string value_name(const RunIndex& index, size_t axis, Code code);

// The axis inside a sentence: "operand size".
std::string axis_in_words(const StudyDescription& study, const Axis& axis);

}  // namespace mulbench
