#include "engine/import/table_runs.h"

#include <algorithm>

#include "engine/import/cell_text.h"
#include "engine/import/rows.h"
#include "engine/run/run_export.h"
#include "engine/support/lists.h"
#include "engine/support/sha256.h"

namespace mulbench {
namespace {

constexpr size_t kMaxRuns = 200;

// What one source says about one point.
struct Entry {
  std::string source;
  PointResult result;
  std::vector<size_t> lines;  // of its measurements, or of its status
};

// The rows of one study and run.
struct Group {
  const StudyDescription* study = nullptr;
  std::string run;
  std::vector<Entry> entries = {};
  std::map<std::pair<Point, std::string>, size_t> positions = {};
};

void add_row(Group& group, Row row) {
  const auto [found, is_new] =
      group.positions.try_emplace({row.result.point, row.source}, group.entries.size());
  if (is_new) {
    if (group.entries.size() == kMaxPoints) {
      refuse_line(row.line, fmt::format("a run may have at most {} points. Split the table", kMaxPoints));
    }
    group.entries.push_back({std::move(row.source), std::move(row.result), {row.line}});
    return;
  }
  Entry& entry = group.entries[found->second];
  std::vector<Measurement>& measurements = entry.result.measurements;
  const auto refuse = [&](size_t earlier, const std::string& what) {
    refuse_line(row.line,
                fmt::format("line {} gives another {} for {}. Remove one, or tell them apart by an axis "
                            "or by `source`",
                            earlier, what, group.study->arguments_for(row.result.point)));
  };
  if (row.result.status != entry.result.status) {
    refuse(entry.lines.front(), "status");
  }
  for (Measurement& measurement : row.result.measurements) {
    if (const Measurement* earlier = entry.result.find(measurement.metric)) {
      if (*earlier != measurement) {
        refuse(entry.lines[earlier - measurements.data()], "value of " + measurement.metric);
      }
      continue;
    }
    measurements.push_back(std::move(measurement));
    entry.lines.push_back(row.line);
    entry.result.evidence.merge(row.result.evidence);
  }
}

// Whether two sources give the same metric of a point, so that one run cannot hold both.
bool sources_overlap(const Group& group) {
  const Point* point = nullptr;
  std::set<std::string> metrics;
  for (const auto& [key, position] : group.positions) {
    const PointResult& result = group.entries[position].result;
    if (point == nullptr || *point != key.first) {
      metrics.clear();
    } else if (metrics.empty() || result.measurements.empty()) {
      return true;
    }
    point = &key.first;
    for (const Measurement& measurement : result.measurements) {
      if (!metrics.insert(measurement.metric).second) {
        return true;
      }
    }
  }
  return false;
}

// Version 8 is the kind that an application derives in its own way. Changing the text that is hashed would
// make files that were imported before look new.
std::string uuid_of(const Group& group, const std::vector<Entry*>& entries) {
  std::vector<std::string> digests;
  for (const Entry* entry : entries) {
    const PointResult& result = entry->result;
    std::vector<std::string> facts{"source " + entry->source, "detail " + result.detail,
                                   fmt::format("status {}", to_string(result.status))};
    for (const auto& [axis, value] : result.point) {
      facts.push_back(fmt::format("axis {} {}", axis, to_string(value)));
    }
    for (const Measurement& each : result.measurements) {
      const Interval interval = each.confidence.value_or(Interval{});
      facts.push_back(fmt::format("metric {} {:.16e} {} {:.16e} {:.16e}", each.metric, each.value,
                                  to_string(each.origin), interval.low, interval.high));
    }
    std::ranges::sort(facts);
    digests.push_back(sha256_hex(joined(facts, "\n")));
  }
  std::ranges::sort(digests);
  const std::string hex =
      sha256_hex(fmt::format("{}\n{}\n{}", group.study->id, group.run, joined(digests, "")));
  return fmt::format("{}-{}-8{}-8{}-{}", hex.substr(0, 8), hex.substr(8, 4), hex.substr(12, 3),
                     hex.substr(15, 3), hex.substr(18, 12));
}

// The run's own copy of the study learns the values that the study does not list.
void admit_values(Run& run) {
  for (Axis& axis : run.study.axes) {
    const std::vector<Value> values = run.values_of(axis);
    for (const Value& value : values) {
      if (axis.accepts(value)) {
        continue;
      }
      if (const auto* integer = std::get_if<int64_t>(&value)) {
        axis.range = {std::min(axis.range->min, *integer), std::max(axis.range->max, *integer)};
      } else {
        axis.choices.push_back({to_string(value), "Imported"});
      }
    }
    if (!values.empty()) {
      run.sweep.axes[axis.name] = values;
    }
  }
}

Run run_of(const Group& group, const std::vector<Entry*>& entries, const std::string& file_name) {
  Run run{{.uuid = uuid_of(group, entries)}, *group.study, {group.study->id}, {}};
  std::map<Point, size_t> positions;
  for (Entry* entry : entries) {
    const auto [found, is_new] = positions.try_emplace(entry->result.point, run.points.size());
    if (is_new) {
      run.points.push_back({found->first, entry->result.status, entry->result.detail});
    }
    PointResult& result = run.points[found->second];
    result.environment["file"] = file_name;
    const bool is_imported =
        std::ranges::count(entry->result.measurements, Origin::Imported, &Measurement::origin) > 0;
    if (is_imported || !entry->source.empty()) {
      std::string& source = result.environment[kSourceFact];
      source += (source.empty() ? "" : "; ") + (entry->source.empty() ? file_name : entry->source);
    }
    std::ranges::move(entry->result.measurements, std::back_inserter(result.measurements));
    result.evidence.merge(entry->result.evidence);
  }
  admit_values(run);
  return run;
}

void check_run_count(size_t count) {
  if (count > kMaxRuns) {
    throw InputError(fmt::format("it would make more than the limit of {} runs. Split the table", kMaxRuns));
  }
}

}  // namespace

std::vector<Run> runs_in_table(std::string_view text, const Header& header, const ImportFile& file,
                               const ImportServices& services, std::vector<std::string>& notes) {
  RowReader reader(text.substr(header.offset), header, file, services, notes);
  std::vector<Group> groups;
  while (std::optional<Row> row = reader.next()) {
    auto group = std::ranges::find_if(
        groups, [&](const Group& each) { return each.study == row->study && each.run == row->run; });
    if (group == groups.end()) {
      check_run_count(groups.size() + 1);
      group = groups.insert(group, {row->study, row->run});
    }
    add_row(*group, std::move(*row));
  }
  if (groups.empty()) {
    refuse_line(header.line, "there are no rows below the header");
  }

  const std::string file_name = tidied(file.path.filename().string());
  std::vector<Run> runs;
  for (Group& group : groups) {
    const bool by_source = sources_overlap(group);
    std::map<std::string, std::vector<Entry*>> parts;
    for (Entry& entry : group.entries) {
      parts[by_source ? entry.source : ""].push_back(&entry);
    }
    check_run_count(runs.size() + parts.size());
    for (const auto& [source, entries] : parts) {
      std::vector<std::string> title{file_name, group.run.empty() ? "" : fmt::format("run {:.40}", group.run),
                                     fmt::format("{:.80}", source)};
      std::erase(title, "");
      runs.emplace_back(run_of(group, entries, file_name)).header.title = joined(title, ", ");
    }
  }
  return runs;
}

}  // namespace mulbench
