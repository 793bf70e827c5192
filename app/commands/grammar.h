// The command line as data, read from the parser, so that the man page and completion cannot fall behind it.
#pragma once

#include <string>
#include <vector>

#include "app/commands/parser_fwd.h"

namespace mulbench {

// An option, or an argument by position.
struct Parameter {
  std::vector<std::string> spellings;  // "-o", "--output"; none for an argument
  std::string value;                   // what it takes, such as FILE or RUN; empty for a flag
  std::vector<std::string> choices;
  std::string summary;
  std::string default_text;
  bool required = false;
  bool repeats = false;

  bool operator==(const Parameter&) const = default;
};

struct Grammar {
  std::string name;
  std::string summary;
  std::vector<Parameter> arguments;
  std::vector<Parameter> options;
  std::vector<Grammar> commands;
};

// Leaves out what `--help` hides.
Grammar grammar_of(const CLI::App& parser);

}  // namespace mulbench
