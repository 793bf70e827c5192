#include "engine/runner/batches.h"

#include <algorithm>

#include <fmt/format.h>

#include "engine/client/code_inspection.h"
#include "engine/json.h"
#include "engine/sweep/code_reader.h"

namespace mulbench {
namespace {

// "atmega128_square_tuned_160". A name that had to be shortened or made safe gets its position as well.
std::string folder_name(const Run& run, size_t position) {
  constexpr size_t kMaxLength = 120;
  const Point& point = run.points[position].point;
  std::vector<std::string> values;
  for (const Axis& axis : run.study.axes) {
    if (point.contains(axis.name)) {
      values.push_back(to_string(point.at(axis.name)));
    }
  }
  const std::string full = fmt::format("{}", fmt::join(values, "_"));
  std::string name = full.substr(0, kMaxLength);
  std::ranges::replace_if(
      name, [](unsigned char letter) { return std::isalnum(letter) == 0 && letter != '_'; }, '-');
  return name == full ? name : fmt::format("{}_{}", name, position);
}

}  // namespace

Batches pending_batches(const Run& run) {
  Batches batches;
  std::map<Point, size_t> timed_index;
  for (size_t position = 0; position < run.points.size(); ++position) {
    if (run.points[position].status != Status::Pending) {
      continue;
    }
    Point point = run.points[position].point;
    if (!run.study.is_timed(point)) {
      batches.exact.push_back({position});
      continue;
    }
    std::erase_if(point, [&](const auto& entry) {
      return entry.first == kStrategyAxis || run.study.axis(entry.first).applies_when.contains(kStrategyAxis);
    });
    const size_t index = timed_index.emplace(point, timed_index.size()).first->second;
    batches.timed.resize(timed_index.size());
    batches.timed[index].push_back(position);
  }
  return batches;
}

Json measure_request(const Run& run, const Batch& batch, const std::filesystem::path& keep_directory) {
  Json request{
      {"verb", "measure"}, {"study", run.study.id}, {"seed", run.sweep.seed}, {"points", Json::array()}};
  if (run.sweep.inputs > 0) {
    request[kCheckedInputs] = run.sweep.inputs;
  }
  if (run.sweep.leak_test > 0) {
    request[kLeakTestFact] = run.sweep.leak_test;
  }

  if (run.sweep.timing_workers > 1) {
    request["most_samples"] = 100;  // more would sharpen only what another worker does not repeat
  }
  for (const size_t position : batch) {
    Json& entry = request["points"].emplace_back(Json{{"point", encode(run.points[position].point)}});
    if (const UserCode* code = code_at(run.sweep.code, run.points[position].point)) {
      entry["code"] = code_to_build(*code);
    }
    if (!keep_directory.empty()) {
      entry["keep"] = std::filesystem::absolute(keep_directory / folder_name(run, position)).string();
    }
  }
  for (const std::filesystem::path& file :
       keep_directory.empty() ? std::vector<std::filesystem::path>() : files_of(run.sweep.code)) {
    request["inputs"].push_back(file.string());
  }
  return request;
}

Json planned_request(const Run& run, const Batch& batch) {
  Json request = measure_request(run, batch);
  request["tag"] = {{"run", run.header.uuid}, {"positions", batch}};
  return request;
}

std::vector<PointResult> results_in(const Json& reply, size_t count) {
  std::vector<PointResult> results;
  for (const Json& result : reply.at("results")) {
    results.push_back(decode<PointResult>(result));
  }
  if (results.size() != count || std::ranges::count(results, Status::Pending, &PointResult::status) > 0) {
    throw std::runtime_error("the worker did not answer for each point");
  }
  return results;
}

}  // namespace mulbench
