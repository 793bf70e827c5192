#include "app/commands/completion.h"

#include <algorithm>
#include <utility>

#include "app/commands/context.h"

namespace mulbench {
namespace {

using Choices = std::vector<Choice>;

// What the finished words have said.
struct Place {
  const Grammar* command = nullptr;
  const Parameter* option = nullptr;  // whose value is being typed
  std::vector<std::string> arguments = {};
  std::string database = {};
};

const Parameter* option_spelled(const Grammar& command, const std::string& word) {
  const auto found = std::ranges::find_if(command.options, [&](const Parameter& option) {
    return std::ranges::count(option.spellings, word) > 0;
  });
  return found == command.options.end() ? nullptr : &*found;
}

Place place_after(const Grammar& program, std::span<const std::string> words) {
  constexpr std::string_view kJoinedDatabase = "--db=";
  Place place{&program};
  for (const std::string& word : words) {
    const auto command = std::ranges::find(place.command->commands, word, &Grammar::name);
    if (const Parameter* option = std::exchange(place.option, nullptr)) {
      place.database = option->spellings.back() == "--db" ? word : place.database;
    } else if (word.starts_with(kJoinedDatabase)) {
      place.database = word.substr(kJoinedDatabase.size());
    } else if (word.starts_with('-')) {
      const Parameter* named = option_spelled(*place.command, word);
      place.option = named != nullptr && !named->value.empty() ? named : nullptr;
    } else if (command != place.command->commands.end()) {
      place.command = &*command;
    } else {
      place.arguments.push_back(word);
    }
  }
  return place;
}

// Before the equals sign, the study's axes. After it, the axis's names, following any that are listed
// already.
Choices axis_words(const StudyDescription& study, const std::string& typed) {
  Choices words;
  const size_t equals = typed.find('=');
  if (equals == std::string::npos) {
    for (const Axis& axis : study.axes) {
      words.push_back({axis.name + "=", axis.summary});
    }
    return words;
  }
  const std::string before = typed.substr(0, typed.find_last_of("=,") + 1);
  for (const Choice& choice : study.axis(typed.substr(0, equals)).choices) {
    words.push_back({before + choice.name, choice.summary});
  }
  return words;
}

Choices run_words(Context& context, Shelf shelf) {
  Choices words;
  if (std::filesystem::exists(context.database_file())) {
    for (const RunSummary& run : context.store().runs(shelf)) {
      words.push_back({std::to_string(run.header.id), run.header.title});
    }
  }
  if (shelf == Shelf::Kept) {
    words.push_back({"last", "The newest run"});
  }
  return words;
}

Choices value_words(const Parameter& parameter, const Place& place, const std::string& typed) {
  const std::string& kind = parameter.value;
  Context context({.database = place.database, .subject = kind == "AXES" ? place.arguments.at(0) : ""}, {});
  if (kind == "AXES") {
    return axis_words(context.catalog().study(context.options.subject), typed);
  }
  if (kind == "RUN" || kind == "SECOND") {
    return run_words(context, place.command->name == "restore" ? Shelf::Deleted : Shelf::Kept);
  }
  Choices words;
  if (kind == "STUDY") {
    for (const StudyDescription& study : context.catalog().studies) {
      words.push_back({study.id, study.title});
    }
  } else if (kind == "PAPER" || kind == "PAPERS") {
    for (const StudyDescription& study : context.catalog().studies) {
      for (const Paper& paper : study.literature.papers) {
        words.push_back({paper.id, paper.short_name});
      }
    }
  }
  for (const std::string& choice : parameter.choices) {
    words.push_back({choice});
  }
  return words;
}

Choices words_at(const Place& place, const std::string& typed) {
  if (place.option != nullptr) {
    return value_words(*place.option, place, typed);
  }
  Choices words;
  if (typed.starts_with('-')) {
    for (const Parameter& option : place.command->options) {
      words.push_back({option.spellings.back(), option.summary});
    }
    return words;
  }
  const std::vector<Parameter>& arguments = place.command->arguments;
  if (place.arguments.size() < arguments.size() || (!arguments.empty() && arguments.back().repeats)) {
    return value_words(arguments[std::min(place.arguments.size(), arguments.size() - 1)], place, typed);
  }
  for (const Grammar& command : place.command->commands) {
    words.push_back({command.name, command.summary});
  }
  return words;
}

// A shell puts the word on the command line as it is, and a plugin may name things as it likes.
bool needs_no_quotes(const std::string& word) {
  return std::ranges::all_of(word, [](unsigned char letter) {
    return std::isalnum(letter) != 0 || std::string_view("-_.,=+").find(letter) != std::string_view::npos;
  });
}

}  // namespace

std::string completions(const Grammar& program, const std::string& line) {
  std::string answer;
  try {
    std::vector<std::string> words =
        split_command(line + ".");  // so that the last word is there, even if empty
    std::string typed = words.back();
    typed.pop_back();
    if (words.size() < 2) {
      return {};
    }
    for (Choice& word :
         words_at(place_after(program, std::span(words).subspan(1, words.size() - 2)), typed)) {
      if (word.name.starts_with(typed) && needs_no_quotes(word.name)) {
        std::ranges::replace_if(
            word.summary, [](unsigned char letter) { return std::iscntrl(letter) != 0; }, ' ');
        answer += word.name + "\t" + word.summary + "\n";
      }
    }
  } catch (const std::runtime_error&) {
    return {};  // an open quote, an unknown study or an unreadable database: the command itself will say so
  }
  return answer;
}

}  // namespace mulbench
