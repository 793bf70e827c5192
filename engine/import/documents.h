// Runs as JSON from outside the program.
#pragma once

#include "engine/json.h"
#include "engine/run/run.h"

namespace mulbench {

// JSON that may hold runs. Their points are taken out while it is parsed, so that time and memory stay in
// proportion to the text. Errors are InputError or the JSON library's.
class Document {
 public:
  explicit Document(std::string_view text);

  // `part` is an exported run within `json`. Each can be taken once.
  Run take_run(const Json& part);

  Json json;

 private:
  std::vector<std::vector<PointResult>> point_lists_;  // in `json`, each is replaced by its index
};

inline constexpr const char* kNotOurs = "it is neither a run exported as JSON nor a worker's reply to a plan";

// What the rest of the program takes for granted about a stored point.
void check_point(const StudyDescription& study, const PointResult& result);

}  // namespace mulbench
