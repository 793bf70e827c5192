// Lessons over the `trace` verb (docs/lesson-format.md): the plugin's end, and the player's.
#pragma once

#include <functional>

#include <nlohmann/json_fwd.hpp>

#include "engine/lesson/outline.h"
#include "engine/lesson/request.h"
#include "engine/lesson/trace.h"

namespace mulbench::lesson {

using Tracer = std::function<Trace(const Request&)>;

// For a study whose trace() also serves other inputs.
bool is_request(const nlohmann::json& input);

// All that Study::trace() needs to do. Throws for an input that the outline does not offer.
nlohmann::json answer(const Outline& outline, const Tracer& tracer, const nlohmann::json& input);

// Adds the fields of an outline that the guide has, and those of each chapter under `chapters`, by its name.
// Throws for a field or a chapter that does not exist.
Outline with_guide(const Outline& outline, const nlohmann::json& guide);

// Takes the input of a `trace` request to a study, and returns its output.
using Channel = std::function<nlohmann::json(const nlohmann::json&)>;

// Both throw InputError for a reply that is malformed, and the second throws BadOperand.
Outline ask_outline(const Channel& study);
Trace ask_trace(const Channel& study, const Chapter& chapter, const Selection& selection, size_t side);

}  // namespace mulbench::lesson
