#include "engine/report/report.h"

#include <algorithm>

#include "engine/analysis/scorecard.h"
#include "engine/report/html.h"
#include "engine/support/lists.h"

namespace mulbench {
namespace {

using html::element;
using html::Markup;
using Runs = std::span<const Run* const>;

constexpr size_t kLettersAcross = 125;
constexpr size_t kMaxFiguresInTable = 2000;
constexpr size_t kMaxListed = 8;

constexpr std::string_view kRemark = R"(p class="muted small")";
constexpr std::string_view kNumber = R"(td class="number")";

Markup wide_table(std::initializer_list<const char*> headings, const Markup& rows,
                  const std::set<size_t>& numbers = {}) {
  Markup cells;
  size_t column = 0;
  for (const char* heading : headings) {
    cells += element(numbers.contains(column) ? R"(th class="number")" : "th", heading);
    ++column;
  }
  return element(
      R"(div class="scroll")",
      element(R"(table class="wide")", element("thead", element("tr", cells)) + element("tbody", rows)));
}

size_t count_figures(const ChartData& chart, bool only_of_runs) {
  size_t count = 0;
  for (const ChartSeries& series : chart.series) {
    count += std::ranges::count_if(series.points, [&](const ChartPoint& point) {
      return !series.hidden && (point.position || !only_of_runs);
    });
  }
  return count;
}

// A preset that is about multiplying would mislabel a run of squares.
bool suits(const ChartPreset& preset, const Run& run) {
  return std::ranges::all_of(preset.sweep, [&](const auto& clause) {
    const Axis& axis = run.study.axis(clause.first);
    const std::vector<Value> taken = run.values_of(axis);
    return axis.range || std::ranges::find_first_of(taken, clause.second) != taken.end();
  });
}

Markup charts_section(Runs runs, const ChartSpec& chosen, const SvgMaker& draw) {
  const Run& run = *runs.front();
  std::vector<std::pair<std::string, ChartSpec>> charts{{"", chosen}};
  for (const ChartPreset& preset : run.study.charts) {
    const ChartSpec spec = chart_of(run, preset);
    if (suits(preset, run) &&
        std::ranges::none_of(charts, [&](const auto& each) { return each.second == spec; })) {
      charts.emplace_back(preset.label, spec);
    }
  }
  const bool one_study =
      std::ranges::all_of(runs, [&](const Run* each) { return each->study.id == run.study.id; });
  Markup section;
  int drawn = 0;
  for (const auto& [label, spec] : charts) {
    const ChartData chart = build_chart(one_study || drawn == 0 ? runs : runs.first(1), spec);
    if (count_figures(chart, true) == 0) {
      continue;
    }
    section += element("figure",
                       (label.empty() ? Markup{} : element("h3", label)) +
                           html::inline_svg(draw(chart, spec), fmt::format("chart{}", ++drawn), chart.title));
    if (chart.folded || count_figures(chart, false) > kMaxFiguresInTable) {
      section += element(kRemark, "The figures are too many for a table here. The run's CSV has them all.");
    } else {
      const Summary summary = summarise_chart(runs, chart, spec);
      section += element(kRemark, summary.caption) + html::tables(summary, kLettersAcross);
      for (size_t note = chart.notes.size(); note < summary.notes.size();
           ++note) {  // the picture has the others
        section += element(kRemark, summary.notes[note]);
      }
    }
  }
  return drawn > 0 ? section : element("p", "No point has a figure to chart.");
}

// From the first run that has our own figure for it. A user's imported numbers settle nothing.
std::optional<ScoredClaim> score(const Claim& claim, const std::string& study, Runs runs) {
  for (const Run* run : runs) {
    const Judgement judgement = run->study.id == study ? judge(claim, *run) : Judgement{};
    if (judgement.origin && judgement.origin != Origin::Imported && judgement.origin != Origin::Published) {
      return ScoredClaim{claim, judgement, run->header.id};
    }
  }
  return std::nullopt;
}

Markup claim_row(const ScoredClaim& scored) {
  const Judgement& judgement = scored.judgement;
  const auto number = [](std::optional<double> value) {
    return element(kNumber, value ? format_number(*value) : "–");
  };
  const bool agrees = judgement.verdict == Verdict::Reproduced || judgement.verdict == Verdict::TrendAgrees;
  const char* verdict = agrees                                   ? R"(td class="agrees")"
                        : judgement.verdict == Verdict::Differs  ? R"(td class="differs")"
                        : judgement.verdict == Verdict::ByDesign ? R"(td class="fitted")"
                                                                 : "td";
  return element(
      "tr",
      element("td", element("div", scored.claim.name) + element(R"(div class="muted")", judgement.note)) +
          number(judgement.published) + number(judgement.ours) + element(kNumber, scored.difference()) +
          element("td", judgement.unit) + element("td", to_string(*judgement.origin)) +
          element(verdict, to_string(judgement.verdict)) + number(scored.tuned));
}

Markup paper_scorecard(const StudyDescription& study, const Paper& paper, Runs runs) {
  Markup rows;
  std::vector<std::string> untested;
  for (const Claim& claim : study.literature.claims) {
    if (claim.paper != paper.id) {
      continue;
    }
    if (std::optional<ScoredClaim> scored = score(claim, study.id, runs)) {
      Claim tuned = claim;
      tuned.point[kStrategyAxis] = "tuned";
      if (const auto best = claim.along.empty() ? score(tuned, study.id, runs) : std::nullopt) {
        scored->tuned = best->judgement.ours;
      }
      rows += claim_row(*scored);
    } else {
      untested.push_back(claim.name + (claim.needs_gpu ? " (needs a GPU)" : ""));
    }
  }
  Markup section = element("h3", paper.citation);
  if (!rows.source.empty()) {
    section += wide_table({"Claim", "Published", "Ours", "Difference", "Unit", "Origin", "Verdict", "Tuned"},
                          rows, {1, 2, 3, 7});
  }
  if (!untested.empty()) {
    section +=
        element(kRemark, fmt::format("Not tested by the points of this report: {}. To test all the claims, "
                                     "run: mulbench reproduce {}",
                                     untested.size() > kMaxListed ? fmt::format("{} claims", untested.size())
                                                                  : joined(untested, "; "),
                                     paper.id));
  }
  Markup errata;
  for (const std::string& erratum : paper.errata) {
    errata += element("li", erratum);
  }
  return paper.errata.empty()
             ? section
             : section + element(R"(p class="small")", "Errata") + element(R"(ul class="small")", errata);
}

// How many points have each value, under each name.
Markup counted_rows(const std::map<std::string, std::map<std::string, int64_t>>& counts, bool always_count) {
  Markup rows;
  for (const auto& [name, values] : counts) {
    Markup lines;
    size_t listed = 0;
    for (const auto& [value, count] : values) {
      if (listed++ == kMaxListed) {
        lines += element(R"(div class="muted")",
                         fmt::format("and {} others, which the run's JSON has", values.size() - kMaxListed));
        break;
      }
      const std::string tally =
          always_count || values.size() > 1 ? fmt::format(" ({} point{})", count, count == 1 ? "" : "s") : "";
      lines += element("div", html::text(value) + element(R"(span class="muted")", tally));
    }
    rows += element("tr", element("td", name) + element("td", lines));
  }
  return rows;
}

Markup run_section(const Run& run) {
  std::map<std::string, std::map<std::string, int64_t>> facts;
  std::map<std::string, std::map<std::string, int64_t>> troubles;
  for (const PointResult& result : run.points) {
    for (const auto& [name, value] : result.environment) {
      ++facts[name][value];
    }
    if (result.status != Status::Pending &&
        (result.status != Status::Ok || result.detail.starts_with(kDisturbed))) {
      ++troubles[std::string(to_string(result.status))][result.detail];
    }
  }
  std::vector<std::string> sweep;
  for (const Axis& axis : run.study.axes) {
    if (const std::vector<Value> values = run.values_of(axis); !values.empty()) {
      sweep.push_back(fmt::format("{}={:.500}", axis.name, format_values(values)));
    }
  }
  if (facts.contains("code_hash") && facts["code_hash"].size() > kMaxListed) {
    facts["code_hash"] = {{"differs from point to point; the run's JSON has each", 1}};
  }
  Markup section = element("h3", fmt::format("Run {}: {}", run.header.id, run.header.title));
  section += element(kRemark, fmt::format("{} · seed {} · {} · {}", run.header.created, run.sweep.seed,
                                          run.tally().to_string(), run.header.uuid));
  section += element("pre", run.study.id + ' ' + joined(sweep, " "));
  section += facts.empty() ? Markup{} : wide_table({"Fact", "Value"}, counted_rows(facts, false));
  return troubles.empty() ? section
                          : section + wide_table({"Status", "Why there is no figure to rely on"},
                                                 counted_rows(troubles, true));
}

Markup citations_section(const std::vector<const StudyDescription*>& studies) {
  std::vector<Paper> papers;
  std::vector<std::string> citations;
  for (const StudyDescription* study : studies) {
    for (const Paper& paper : study->literature.papers) {
      papers.push_back(paper);
      citations.push_back(paper.citation);
    }
    for (const Figure& figure : study->literature.figures) {
      if (!figure.peer.empty()) {
        add_once(citations, fmt::format("Peer: {} ({})", figure.peer, figure.source));
      }
    }
  }
  Markup items;
  for (const std::string& citation : citations) {
    items += element("li", citation);
  }
  return citations.empty()
             ? Markup{}
             : element("ul", items) + (papers.empty() ? Markup{} : element("pre", to_bibtex(papers)));
}

}  // namespace

std::string to_html_report(Runs runs, const ChartSpec& spec, const SvgMaker& draw) {
  const StudyDescription& study = runs.front()->study;
  std::vector<const StudyDescription*> studies;
  Markup heading = element("h1", study.title) + element(R"(p class="muted")", study.summary);
  Markup scorecard;
  Markup environment;
  for (const Run* run : runs) {
    heading += run->header.notes.empty() ? Markup{} : element(R"(p class="notes")", run->header.notes);
    environment += run_section(*run);
    if (std::ranges::count(studies, run->study.id, &StudyDescription::id) == 0) {
      studies.push_back(&run->study);
      for (const Paper& paper : run->study.literature.papers) {
        scorecard += paper_scorecard(run->study, paper, runs);
      }
    }
  }
  Markup links;
  Markup sections;
  for (const auto& [name, content] : {std::pair{"Charts", charts_section(runs, spec, draw)},
                                      {"Scorecard", scorecard},
                                      {"Environment", environment},
                                      {"Citations", citations_section(studies)}}) {
    if (!content.source.empty()) {
      links += element(fmt::format(R"(a href="#{}")", name), name);
      sections += element(fmt::format(R"(h2 id="{}")", name), name) + content;
    }
  }
  const Markup origins = element(kRemark,
                                 "Made by mulbench. Origins: measured is timed on the real device; simulated "
                                 "is counted exactly; modelled is "
                                 "derived under a stated assumption; emulated is a GPU kernel timed on a "
                                 "CPU; static is read from the code or "
                                 "a tool's report; published is printed in a paper; imported is from a "
                                 "user's file or a table of peers.");
  return html::page(fmt::format("{}: {}", study.title, runs.front()->header.title),
                    heading + element("nav", links) + sections + origins)
      .source;
}

}  // namespace mulbench
