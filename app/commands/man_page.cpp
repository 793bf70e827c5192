#include "app/commands/man_page.h"

#include "engine/support/lists.h"

namespace mulbench {
namespace {

constexpr const char* kTemplate =
#include "commands/mulbench.1.in.inc"
    ;

// A bare hyphen may print as a dash that no shell takes, and a line's first dot or quote starts a request.
std::string roff(const std::string& text) {
  std::string escaped = text.starts_with('.') || text.starts_with('\'') ? "\\&" : "";
  for (const char letter : text) {
    switch (letter) {
      case '\\':
        escaped += "\\e";
        break;
      case '-':
        escaped += "\\-";
        break;
      case '\'':
        escaped += "\\(aq";
        break;
      case '`':
        escaped += "\\(ga";
        break;
      default:
        escaped += letter;
    }
  }
  return escaped;
}

std::string value_of(const Parameter& parameter) {
  return parameter.choices.empty() ? "\\fI" + roff(parameter.value) + "\\fR"
                                   : roff(joined(parameter.choices, "|"));
}

std::string entry(const Parameter& parameter) {
  std::string head =
      parameter.spellings.empty() ? "" : "\\fB" + roff(joined(parameter.spellings, ", ")) + "\\fR";
  if (!parameter.value.empty()) {
    head += (head.empty() ? "" : " ") + value_of(parameter);
  }
  const std::string by_default =
      parameter.default_text.empty() ? "" : " (default " + parameter.default_text + ")";
  return fmt::format(".TP\n{}\n{}\n", head, roff(parameter.summary + by_default));
}

// Those that three commands or more have alike are described once.
std::vector<Parameter> shared_options(const Grammar& program) {
  std::vector<Parameter> shared;
  for (const Grammar& command : program.commands) {
    for (const Parameter& option : command.options) {
      const auto has_it = [&](const Grammar& other) { return std::ranges::count(other.options, option) > 0; };
      if (std::ranges::count_if(program.commands, has_it) >= 3) {
        add_once(shared, option);
      }
    }
  }
  return shared;
}

std::string section(const Grammar& command, const std::vector<Parameter>& shared) {
  std::string usage = command.name;
  std::string entries;
  for (const Parameter& argument : command.arguments) {
    const std::string words = argument.value + (argument.repeats ? "..." : "");
    usage += argument.required ? " " + words : " [" + words + "]";
    entries += argument.summary.empty() ? "" : entry(argument);
  }
  std::vector<std::string> also;
  for (const Parameter& option : command.options) {
    if (option.required) {
      usage += fmt::format(" {} {}", option.spellings.front(), option.value);
    }
    if (std::ranges::count(shared, option) == 0) {
      entries += entry(option);
    } else if (option.spellings.back() != "--help" && option.spellings.back() != "--db") {
      also.push_back("\\%" + roff(option.spellings.back()));
    }
  }
  return fmt::format(".SS \"{}\"\n{}.\n{}{}", roff(usage), roff(command.summary), entries,
                     also.empty() ? "" : ".PP\nShared options: " + joined(also, ", ") + ".\n");
}

}  // namespace

std::string man_page(const Grammar& program) {
  const std::vector<Parameter> shared = shared_options(program);
  std::string commands;
  for (const Grammar& command : program.commands) {
    commands += section(command, shared);
  }
  std::string options;
  for (const Parameter& option : program.options) {
    options += std::ranges::count(shared, option) == 0 ? entry(option) : "";
  }
  std::string shared_entries;
  for (const Parameter& option : shared) {
    shared_entries += entry(option);
  }
  return fmt::format(fmt::runtime(kTemplate), fmt::arg("version", MULBENCH_VERSION),
                     fmt::arg("commands", commands), fmt::arg("options", options),
                     fmt::arg("shared", shared_entries));
}

}  // namespace mulbench
