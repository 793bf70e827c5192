#include "engine/chart/baseline.h"

#include <algorithm>

#include "engine/chart/partition.h"
#include "engine/support/lists.h"

namespace mulbench {
namespace {

constexpr uint32_t kNone = UINT32_MAX;

class BaselineFinder {
 public:
  explicit BaselineFinder(const ChartEntries& found) : found_(found), exact_(found), rough_(found) {
    std::vector<std::pair<size_t, Code>> wanted;
    for (const auto& [name, value] : found.spec.baseline) {
      const size_t axis = found.index.axis_number(name);
      wanted.emplace_back(axis, found.index.columns()[axis].code_of(value));
    }
    for (size_t axis = 0; axis < found.taken.size(); ++axis) {
      if (!found.spec.baseline.contains(found.axis(axis).name)) {
        add_free_axis(axis);
      }
    }
    exact_.split_by_source();
    exact_baselines_.assign(exact_.count(), kNone);
    rough_baselines_.resize(rough_.count());
    for (uint32_t number = 0; number < found.entries.size(); ++number) {
      if (std::ranges::all_of(wanted, [&](const auto& each) {
            return each.second != kAbsent && found.code(found.entries[number], each.first) == each.second;
          })) {
        exact_baselines_[exact_.class_of(number)] = number;
        rough_baselines_[rough_.class_of(number)].push_back(number);
        all_baselines_.push_back(number);
        if (found.entries[number].kind == SeriesKind::Imported) {
          imported_baselines_.push_back(number);
        }
      }
    }
  }

  // Null if the entry has none.
  [[nodiscard]] const ChartEntry* baseline_of(size_t number) const {
    const ChartEntry& entry = found_.entries[number];
    // On our own platform, a figure over its own baseline would hide how far that is from ours.
    const bool shares_ours = found_.is_figure(entry) && entry.same_platform;
    if (const uint32_t exact = exact_baselines_[exact_.class_of(number)]; exact != kNone && !shares_ours) {
      return &found_.entries[exact];
    }
    const auto closeness = [&](const ChartEntry& other) {
      return std::tuple(shares_ours && other.kind == SeriesKind::Ours, other.table == entry.table,
                        run_of(other) == run_of(entry));
    };
    const ChartEntry* best = nullptr;
    const std::vector<uint32_t>& near = rough_baselines_[rough_.class_of(number)];
    const std::vector<uint32_t>& far = entry.kind == SeriesKind::Ours ? imported_baselines_ : all_baselines_;
    for (const uint32_t candidate : near.empty() || entry.kind != SeriesKind::Ours ? far : near) {
      const ChartEntry& other = found_.entries[candidate];
      if (may_serve(other, entry) && is_at_point(other, entry) &&
          (best == nullptr || closeness(other) > closeness(*best))) {
        best = &other;
      }
    }
    return best;
  }

 private:
  struct FreeAxis {
    size_t number;
    Code implied;  // for a point that lacks the axis: the only value that was run, or the default
  };

  void add_free_axis(size_t number) {
    const Axis& axis = found_.axis(number);
    exact_.split_by_axis(number);
    if (axis.name == kRunAxis) {
      return;
    }
    if (axis.applies_when.empty()) {
      rough_.split_by_axis(number);
    }
    const std::vector<Code>& taken = found_.taken[number];
    const Code usual =
        axis.defaults.size() == 1 ? found_.index.columns()[number].code_of(axis.defaults.front()) : kAbsent;
    free_axes_.push_back({number, taken.size() == 1 ? taken.front() : usual});
  }

  [[nodiscard]] size_t run_of(const ChartEntry& entry) const { return found_.index.place_of(entry.row).run; }

  [[nodiscard]] bool may_serve(const ChartEntry& baseline, const ChartEntry& entry) const {
    if (baseline.table == entry.table) {
      return true;
    }
    if (baseline.kind == SeriesKind::Imported) {
      return !found_.is_figure(entry);
    }
    return baseline.kind == SeriesKind::Ours && baseline.origin != Origin::Emulated && entry.same_platform;
  }

  [[nodiscard]] bool is_at_point(const ChartEntry& baseline, const ChartEntry& entry) const {
    return std::ranges::all_of(free_axes_, [&](const FreeAxis& axis) {
      const Code theirs = found_.code(baseline, axis.number);
      const Code own = found_.code(entry, axis.number);
      if (theirs == kAbsent) {
        return own == kAbsent || own == axis.implied || !found_.axis(axis.number).applies_when.empty();
      }
      return theirs == (own == kAbsent ? axis.implied : own);
    });
  }

  const ChartEntries& found_;
  std::vector<FreeAxis> free_axes_;
  Partition exact_;  // by source and by every axis that the baseline leaves free
  Partition rough_;  // by those that apply to every point
  std::vector<uint32_t> exact_baselines_;
  std::vector<std::vector<uint32_t>> rough_baselines_;
  std::vector<uint32_t> all_baselines_;
  std::vector<uint32_t> imported_baselines_;  // these may lack any axis
};

}  // namespace

void divide(ChartEntry& entry, const ChartEntry& baseline) {
  const bool taints = baseline.origin == Origin::Emulated || baseline.origin == Origin::Modelled;
  if (taints && entry.kind == SeriesKind::Ours && entry.origin != Origin::Emulated) {
    entry.origin = baseline.origin;
  }
  const Interval under = baseline.confidence.value_or(Interval{baseline.y, baseline.y});
  if (entry.confidence && under.low > 0 && entry.row != baseline.row) {
    entry.confidence = {entry.confidence->low / under.high, entry.confidence->high / under.low};
  } else {
    entry.confidence.reset();
  }
  entry.disturbed = entry.disturbed || baseline.disturbed;
  entry.y /= baseline.y;
}

void divide_by_baseline(ChartEntries& found) {
  const BaselineFinder finder(found);
  std::vector<ChartEntry> divided;
  divided.reserve(found.entries.size());
  for (size_t number = 0; number < found.entries.size(); ++number) {
    const ChartEntry* baseline = finder.baseline_of(number);
    if (baseline == nullptr || baseline->y == 0) {
      found.without_baseline += found.is_figure(found.entries[number]) ? 0 : 1;
      continue;
    }
    ChartEntry& entry = divided.emplace_back(found.entries[number]);
    divide(entry, *baseline);
    if (found.is_figure(entry) && entry.same_platform) {
      add_once(found.divisors[baseline->kind == SeriesKind::Ours ? "our baseline" : "their own baseline"],
               found.tables[entry.table].owner);
    }
    if (found.spec.kind == ChartKind::Stacked) {
      for (double& part : entry.values) {
        part /= baseline->y;
      }
    }
  }
  found.entries = std::move(divided);
}

}  // namespace mulbench
