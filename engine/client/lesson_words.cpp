#include "engine/client/lesson_words.h"

#include <random>

#include "engine/support/lists.h"

namespace mulbench::lesson {
namespace {

Facts values_in(const Show& show) {
  Facts values = operands_of(show.chapter, show.selection);
  for (size_t side = 0; side < show.sides.size(); ++side) {
    const Trace& trace = show.sides[side].trace();
    const std::string prefix = side == 0 ? "" : fmt::format("{}:", side + 1);
    for (const auto& [name, text] : trace.result) {
      values[prefix + name] = text;
    }
    for (size_t counter = 0; counter < trace.counters.size(); ++counter) {
      values[prefix + trace.counters[counter].label] = std::to_string(trace.steps.back().counts[counter]);
    }
  }
  return values;
}

std::string filled(std::string_view text, const Facts& values) {
  std::string whole;
  for (size_t open = text.find('{'); open != std::string_view::npos; open = text.find('{')) {
    const size_t close = text.find('}', open);
    const auto value = values.find(std::string(text.substr(open + 1, close - open - 1)));
    if (close == std::string_view::npos || value == values.end()) {
      throw InputError(fmt::format("the lesson has no value for '{:.40}'", text.substr(open)));
    }
    whole.append(text.substr(0, open)).append(value->second);
    text.remove_prefix(close + 1);
  }
  return whole.append(text);
}

std::vector<Question> questions_for(const Show& show) {
  const Selection usual = usual_selection(show.chapter);
  const Selection& chosen = show.selection;
  std::vector<Question> questions;
  if (chosen.sides == usual.sides && overridden(usual.settings, chosen.settings) == usual.settings) {
    questions = show.chapter.questions;
  }
  Selection untyped = chosen;
  untyped.operands.clear();
  const bool has_examples = operands_of(show.chapter, chosen) == operands_of(show.chapter, untyped);
  std::erase_if(questions, [&](const Question& each) { return each.examples_only && !has_examples; });
  return questions;
}

std::string drawn_from(const std::vector<std::string>& choices, std::mt19937_64& random) {
  if (choices.empty()) {
    throw InputError("an exercise of the lesson has no values for an operand");
  }
  const std::string& choice = choices[random() % choices.size()];
  const size_t dots = choice.find("..");
  if (dots == std::string::npos) {
    return choice;
  }
  const uint64_t least = std::stoull(choice);
  const uint64_t most = std::max<uint64_t>(least, std::stoul(choice.substr(dots + 2)));
  return std::to_string(least + random() % std::max<uint64_t>(most - least + 1, 1));
}

}  // namespace

Frame title_page(const Show& show) {
  const Chapter& chapter = show.chapter;
  Frame frame{show.frames.front().steps,
              chapter.title,
              {{"", chapter.story.empty() ? chapter.summary : chapter.story}}};
  frame.page.insert(frame.page.end(), chapter.terms.begin(), chapter.terms.end());
  std::vector<std::string> sides;
  sides.reserve(show.selection.sides.size());
  for (const std::string& side : show.selection.sides) {
    sides.push_back(fmt::format("{} ({})", side, chapter.variant(side).summary));
  }
  std::vector<std::string> choices;
  const Point point = point_of(chapter, show.selection.sides.front(), show.selection.settings);
  for (const Setting& setting : chapter.settings) {
    if (applies(setting, chapter, show.selection)) {
      choices.push_back(setting.label + " = " + to_string(point.at(setting.name)));
    }
  }
  const Facts operands = operands_of(chapter, show.selection);
  for (const Operand& operand : chapter.operands) {
    const std::string& text = operands.at(operand.name);
    constexpr size_t kLongestShown = 24;
    choices.push_back(fmt::format("{} = {:.{}}{}", label_of(operand, show.selection), text, kLongestShown,
                                  text.size() > kLongestShown ? "…" : ""));
  }
  frame.page.push_back({"On the screen", joined(sides, " and ") + "\n" + joined(choices, ",  ")});
  return frame;
}

void add_words(const Outline& outline, Show& show) {
  std::vector<Frame> frames;
  if (!outline.opening.empty() && show.chapter.name == outline.chapters.front().name) {
    frames.push_back({show.frames.front().steps, outline.title, outline.opening});
  }
  if (!show.chapter.story.empty()) {
    frames.push_back(title_page(show));
  }
  std::vector<Question> questions = questions_for(show);
  const Facts values = values_in(show);
  for (const Frame& frame : show.frames) {
    frames.push_back(frame);
    const auto question = std::ranges::find_if(
        questions, [&](const Question& each) { return frame.key.find(each.at) != std::string::npos; });
    if (question != questions.end()) {
      frames.emplace_back(frame).question = {filled(question->ask, values), ""};
      frames.emplace_back(frame).question = {filled(question->ask, values), filled(question->answer, values)};
      questions.erase(question);
    }
  }
  const auto add_chart = [&](const ChartToMeasure& chart) {
    if (!chart.title.empty()) {
      frames.push_back({show.frames.back().steps, chart.title, {{"", chart.remark}}, show.charts.size()});
      show.charts.push_back({chart});
    }
  };
  add_chart(show.chapter.chart);
  if (!outline.ending.empty() && show.chapter.name == outline.chapters.back().name) {
    frames.push_back({show.frames.back().steps, "What you have learnt", outline.ending});
    add_chart(outline.chart);
  }
  show.frames = std::move(frames);
  show.glossary = outline.glossary();
}

std::vector<Sheet> make_sheets(const Channel& study, const Outline& outline, int64_t first_seed,
                               int students) {
  if (std::ranges::all_of(outline.chapters, [](const Chapter& each) { return each.exercises.empty(); })) {
    throw InputError("this lesson has no exercises");
  }
  std::vector<Sheet> sheets;
  for (int student = 0; student < students; ++student) {
    const uint64_t seed = (static_cast<uint64_t>(first_seed) + student) & INT64_MAX;
    Sheet& sheet = sheets.emplace_back(Sheet{static_cast<int64_t>(seed), {}});
    std::mt19937_64 random(seed);
    for (const Chapter& chapter : outline.chapters) {
      for (const Exercise& exercise : chapter.exercises) {
        Selection selection = usual_selection(chapter);
        for (const auto& [operand, choices] : exercise.operands) {
          selection.operands[operand] = drawn_from(choices, random);
        }
        const Facts values = values_in(load_show(study, outline, selection));
        sheet.exercises.push_back(
            {selection.operands, {filled(exercise.ask, values), filled(exercise.answer, values)}});
      }
    }
  }
  return sheets;
}

}  // namespace mulbench::lesson
