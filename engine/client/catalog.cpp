#include "engine/client/catalog.h"

#include <algorithm>

#include <fmt/format.h>

#include "engine/client/worker_faults.h"
#include "engine/errors.h"
#include "engine/json.h"
#include "engine/run/description_check.h"
#include "engine/suggest.h"

namespace mulbench {
namespace {

constexpr Seconds kDescribeLimit{30};

StudyDescription describe(WorkerClient& worker, const std::string& id) {
  auto study = decode<StudyDescription>(worker.ask({{"verb", "describe"}, {"study", id}}, kDescribeLimit));
  if (study.id != id) {
    throw InputError(fmt::format("the study is '{}', and its file must be named after it", study.id));
  }
  if (const std::vector<std::string> problems = inconsistencies(study); !problems.empty()) {
    throw InputError(fmt::format("{}", fmt::join(problems, "; ")));
  }
  return study;
}

}  // namespace

const StudyDescription& Catalog::study(std::string_view id) const {
  if (const auto found = std::ranges::find(studies, id, &StudyDescription::id); found != studies.end()) {
    return *found;
  }
  if (const auto found = std::ranges::find(broken, id, &BrokenPlugin::id); found != broken.end()) {
    throw InputError(fmt::format("the plugin for {} cannot be used: {}", id, found->reason));
  }
  throw UsageError(unknown_name("study", id, names_of(studies, &StudyDescription::id)));
}

Catalog load_catalog(const WorkerFactory& workers, const std::string& wanted) {
  WorkerClient worker(workers);
  Catalog catalog;
  std::vector<std::string> ids = worker.ask({{"verb", "studies"}}, kDescribeLimit).at("studies");
  if (std::ranges::count(ids, wanted) > 0) {
    ids = {wanted};
  }
  for (const std::string& id : ids) {
    try {
      catalog.studies.push_back(describe(worker, id));
    } catch (const LauncherLost&) {
      throw;
    } catch (const std::exception& error) {
      catalog.broken.push_back({id, error.what()});
    }
  }
  std::ranges::stable_sort(catalog.studies, {}, &StudyDescription::rank);
  return catalog;
}

}  // namespace mulbench
