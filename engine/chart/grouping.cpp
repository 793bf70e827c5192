#include "engine/chart/grouping.h"

#include "engine/chart/partition.h"
#include "engine/support/lists.h"

namespace mulbench {
namespace {

constexpr size_t kMostSeries = 120;
constexpr size_t kMostRows = 4000;

std::optional<Origin> usual_origin(const ChartEntries& found) {
  std::optional<Origin> usual;
  for (const ChartEntry& entry : found.entries) {
    if (entry.kind == SeriesKind::Ours) {
      if (usual && usual != entry.origin) {
        return std::nullopt;
      }
      usual = entry.origin;
    }
  }
  return usual;
}

size_t past_tuned(size_t colour) {
  return colour + (colour >= kTunedColour ? 1 : 0);
}

class Grouper {
 public:
  explicit Grouper(const ChartEntries& found)
      : found_(found),
        is_heat_map_(found.spec.kind == ChartKind::HeatMap),
        omits_strategy_(strategy_goes_without_saying(found)),
        result_{.usual_origin = usual_origin(found)} {
    for (const Figure& figure : found.index.study().literature.figures) {
      add_once(peers_, figure.peer);
    }
    std::erase(peers_, "");
  }

  Grouping group() {
    name_groups(split());
    sort_if_needed(result_.groups, [this](const EntryGroup& group) {
      const ChartEntry& entry = first_of(group);
      return std::pair(entry.kind, entry.kind == SeriesKind::Peer ? peer_number(entry) : rank_of(entry));
    });
    if (!is_heat_map_) {
      choose_colours();
      choose_variants();
    }
    return std::move(result_);
  }

 private:
  [[nodiscard]] const ChartEntry& first_of(const EntryGroup& group) const {
    return found_.entries[group.entries.front()];
  }
  [[nodiscard]] size_t peer_number(const ChartEntry& entry) const {
    return index_of(peers_, found_.tables[entry.table].owner);
  }
  // Along the series axis. An entry that lacks it comes last.
  [[nodiscard]] size_t rank_of(const ChartEntry& entry) const {
    const Code code = found_.code(entry, found_.series_axis);
    return code == kAbsent ? SIZE_MAX : code;
  }
  [[nodiscard]] bool splits_by(size_t axis) const { return index_of(axes_, axis) < axes_.size(); }

  // By the series axis and then by each other one, as far as the series can still be told apart.
  std::vector<std::vector<uint32_t>> split() {
    std::optional<Partition> kept(std::in_place, found_);
    kept->split_by_source();
    std::vector<size_t> order{found_.series_axis};
    for (size_t axis = 0; axis < found_.taken.size(); ++axis) {
      if (axis != found_.x_axis) {
        add_once(order, axis);
      }
    }
    for (const size_t axis : order) {
      Partition finer = *kept;
      finer.split_by_axis(axis);
      if (finer.count() > std::max(kept->count(), is_heat_map_ ? kMostRows : kMostSeries) &&
          found_.taken[axis].size() > 1) {
        result_.folded_axes.push_back(axis_in_words(found_.index.study(), found_.axis(axis)));
      } else {
        kept.emplace(std::move(finer));
        axes_.push_back(axis);
      }
    }
    return kept->members();
  }

  enum class Wording : uint8_t { Typed, Shown };

  // `in_full` adds every option that a figure states.
  [[nodiscard]] std::vector<std::string> parts_of(const ChartEntry& entry, Wording wording,
                                                  bool in_full = false) const {
    std::vector<std::string> parts;
    const bool is_peer = entry.kind == SeriesKind::Peer;
    if (is_peer) {
      parts.push_back(found_.tables[entry.table].owner);
    }
    for (const size_t number : axes_) {
      const Axis& axis = found_.axis(number);
      const Code code = found_.code(entry, number);
      const bool is_stated = in_full && number != found_.x_axis && is_option(found_.index.study(), axis);
      const bool is_known = is_peer
                                ? names_peers(axis)
                                : axis.name == kStrategyAxis && omits_strategy_ && wording == Wording::Shown;
      if (code == kAbsent || is_known ||
          (number != found_.series_axis && !names_series(found_, number) && !is_stated)) {
        continue;
      }
      add_once(parts, wording == Wording::Typed ? value_name(found_.index, number, code)
                                                : value_label(found_.index, number, code));
    }
    return parts;
  }

  [[nodiscard]] std::string credit_of(const ChartEntry& entry) const {
    if (entry.kind == SeriesKind::Published) {
      return fmt::format(" ({})", found_.tables[entry.table].owner);
    }
    return entry.origin == result_.usual_origin && entry.origin != Origin::Emulated
               ? ""
               : fmt::format(" ({})", to_string(entry.origin));
  }

  [[nodiscard]] std::string text_of(const ChartEntry& entry, const std::vector<std::string>& parts) const {
    return (parts.empty() ? metrics_of(found_.index.study(), found_.spec).front()->label
                          : joined(parts, ", ")) +
           credit_of(entry);
  }

  [[nodiscard]] ChartSeries series_of(const ChartEntry& entry, const std::string& name,
                                      std::vector<std::string> shown) const {
    ChartSeries series{
        .label = text_of(entry, shown), .kind = entry.kind, .name = name, .credit = credit_of(entry)};
    shown.erase(shown.begin(), shown.begin() + (shown.empty() ? 0 : 1));
    series.variant_label = joined(shown, ", ");
    series.hidden = index_of(found_.spec.hidden, name) < found_.spec.hidden.size();
    edit_series(found_.spec.edits, series);
    return series;
  }

  // Empty for a figure, and where the runs lie along x.
  [[nodiscard]] std::string run_of(const ChartEntry& entry) const {
    const bool runs_split = found_.index.runs().size() > 1 && splits_by(found_.taken.size() - 1);
    return runs_split && !found_.is_figure(entry) ? found_.index.name_of(found_.index.place_of(entry.row).run)
                                                  : "";
  }
  [[nodiscard]] std::string source_of(const ChartEntry& entry) const {
    return entry.kind == SeriesKind::Imported ? found_.tables[entry.table].owner : "";
  }

  // A label names its source, its run or a figure's options only where two series would otherwise share it.
  void name_groups(const std::vector<std::vector<uint32_t>>& classes) {
    using Rivals = std::map<std::string, std::set<std::string>>;  // the runs of each source
    std::map<std::string, Rivals> by_plain_label;
    std::set<std::pair<std::string, Code>> figures;  // by label and x
    std::set<std::string> clashing;
    std::vector<std::string> plain_labels;
    for (const std::vector<uint32_t>& members : classes) {
      const ChartEntry& entry = found_.entries[members.front()];
      const std::string& label = plain_labels.emplace_back(text_of(entry, parts_of(entry, Wording::Typed)));
      by_plain_label[label][source_of(entry)].insert(run_of(entry));
      for (size_t i = 0; found_.is_figure(entry) && i < members.size(); ++i) {
        if (!figures.emplace(label, found_.code(found_.entries[members[i]], found_.x_axis)).second) {
          clashing.insert(label);
        }
      }
    }
    std::map<std::string, size_t> by_label;
    for (const std::vector<uint32_t>& members : classes) {
      const ChartEntry& entry = found_.entries[members.front()];
      const std::string& plain_label = plain_labels[&members - classes.data()];
      const Rivals& rivals = by_plain_label.at(plain_label);
      const auto parts = [&](Wording wording) {
        std::vector<std::string> all = parts_of(entry, wording, clashing.contains(plain_label));
        if (rivals.size() > 1) {
          add_once(all, source_of(entry));
        }
        if (rivals.at(source_of(entry)).size() > 1) {
          all.push_back(run_of(entry));
        }
        std::erase(all, "");
        return all;
      };
      const auto [found, is_new] =
          by_label.emplace(text_of(entry, parts(Wording::Typed)), result_.groups.size());
      if (is_new) {
        result_.groups.push_back({series_of(entry, found->first, parts(Wording::Shown)), {}});
      }
      std::ranges::copy(members, std::back_inserter(result_.groups[found->second].entries));
    }
  }

  // The place of a name among the study's, or of a number among the runs'. Past kChartColours for others.
  [[nodiscard]] size_t wanted_colour(const ChartEntry& entry) const {
    const Axis& axis = found_.axis(found_.series_axis);
    const AxisColumn& column = found_.index.columns()[found_.series_axis];
    const Code code = column.codes[entry.row];
    if (!splits_by(found_.series_axis)) {
      return 0;
    }
    if (code != kAbsent && axis.range) {
      const std::vector<Code>& taken = found_.taken[found_.series_axis];
      return std::ranges::binary_search(taken, code)
                 ? past_tuned(std::ranges::lower_bound(taken, code) - taken.begin())
                 : kChartColours + taken.size() + code;
    }
    const auto choice = code == kAbsent
                            ? axis.choices.end()
                            : std::ranges::find(axis.choices, to_string(column.value(code)), &Choice::name);
    if (choice == axis.choices.end()) {
      return axis.choices.size() + kChartColours + code;
    }
    const auto others = std::count_if(axis.choices.begin(), choice,
                                      [](const Choice& each) { return each.name != kTunedStrategy; });
    return choice->name == kTunedStrategy ? kTunedColour : past_tuned(others);
  }

  // A value past the palette's end takes a colour that is free, while there is one.
  void choose_colours() {
    std::map<size_t, size_t> colours;
    std::set<size_t> used{kTunedColour};
    for (const EntryGroup& group : result_.groups) {
      if (group.series.kind != SeriesKind::Peer) {
        colours.emplace(wanted_colour(first_of(group)), 0);
      }
    }
    const size_t first_unlisted = found_.axis(found_.series_axis).choices.size();
    for (auto& [wanted, colour] : colours) {
      colour = wanted < kChartColours ? wanted : used.size();
      for (size_t step = kChartColours; wanted >= kChartColours && step-- > 0;) {
        const size_t candidate = (first_unlisted + step) % kChartColours;
        colour = used.contains(candidate) ? colour : candidate;
      }
      used.insert(colour);
    }
    for (EntryGroup& group : result_.groups) {
      const ChartEntry& entry = first_of(group);
      group.series.colour =
          entry.kind == SeriesKind::Peer ? peer_number(entry) : colours.at(wanted_colour(entry));
    }
  }

  // The same values of the other axes get the same variant in every colour, unless that colour has it
  // already.
  void choose_variants() {
    std::vector<EntryGroup*> groups;
    groups.reserve(result_.groups.size());
    for (EntryGroup& group : result_.groups) {
      groups.push_back(&group);
    }
    std::ranges::sort(groups, {}, [](const EntryGroup* group) { return group->entries.front(); });
    std::vector<std::vector<Code>> variants;
    std::set<std::tuple<SeriesKind, size_t, size_t>> styles_taken;
    for (EntryGroup* group : groups) {
      ChartSeries& series = group->series;
      std::vector<Code> others;
      for (const size_t number : axes_) {
        const Axis& axis = found_.axis(number);
        if (number != found_.series_axis && names_series(found_, number) && found_.taken[number].size() > 1 &&
            !axis.applies_when.contains(found_.spec.series_axis)) {
          const bool counts = series.kind != SeriesKind::Peer || !names_peers(axis);
          others.push_back(counts ? found_.code(first_of(*group), number) : kAbsent);
        }
      }
      add_once(variants, others);
      series.variant = index_of(variants, others);
      while (!styles_taken.emplace(series.kind, series.colour, series.variant).second) {
        ++series.variant;
      }
    }
  }

  const ChartEntries& found_;
  bool is_heat_map_;
  bool omits_strategy_;
  std::vector<std::string> peers_;
  std::vector<size_t> axes_;  // that split the series, the series axis first
  Grouping result_;
};

}  // namespace

Grouping group_entries(const ChartEntries& found) {
  return Grouper(found).group();
}

bool is_unremarkable(const ChartEntries& found, size_t number) {
  const Axis& axis = found.axis(number);
  const AxisColumn& column = found.index.columns()[number];
  return (axis.range || is_option(found.index.study(), axis)) && axis.name != found.index.study().size_axis &&
         std::ranges::equal(found.taken[number], axis.defaults, {},
                            [&](Code code) -> const Value& { return column.value(code); });
}

// The paper's strategies may be others than the one that was run, and a strategy's parameter belongs with
// its name.
bool names_series(const ChartEntries& found, size_t number) {
  const Axis& axis = found.axis(number);
  // Of several parameters, only those that are not at their usual values would leave the name readable.
  const bool is_alone =
      std::ranges::count(found.index.study().axes, axis.applies_when, &Axis::applies_when) == 1;
  const bool is_parameter = axis.applies_when.contains(kStrategyAxis) &&
                            ((axis.range && is_alone) || !is_unremarkable(found, number));
  const bool varies = found.taken[number].size() > 1 && axis.name != kRunAxis;
  return number != found.x_axis &&
         (number == found.series_axis || axis.name == kStrategyAxis || varies || is_parameter);
}

bool strategy_goes_without_saying(const ChartEntries& found) {
  const size_t axis = found.index.axis_number(kStrategyAxis);
  return axis != found.series_axis && axis != found.x_axis && found.taken[axis].size() == 1 &&
         std::ranges::all_of(found.entries, [&](const ChartEntry& entry) {
           return entry.kind == SeriesKind::Peer || found.code(entry, axis) == found.taken[axis].front();
         });
}

}  // namespace mulbench
