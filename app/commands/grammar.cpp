#include "app/commands/grammar.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

namespace mulbench {
namespace {

// CLI11 writes a type as "NAME:CHECK", where a set of choices is "{a,b}".
void read_type(const std::string& type, Parameter& parameter) {
  parameter.value = type.substr(0, type.find(':'));
  if (const size_t open = type.find('{'); open != std::string::npos) {
    parameter.choices = CLI::detail::split(type.substr(open + 1, type.find('}') - open - 1), ',');
  }
}

Parameter parameter_of(const CLI::Option& option) {
  Parameter parameter{.summary = option.get_description(), .required = option.get_required()};
  for (const std::string& name : option.get_snames()) {
    parameter.spellings.push_back("-" + name);
  }
  for (const std::string& name : option.get_lnames()) {
    parameter.spellings.push_back("--" + name);
  }
  if (option.get_positional()) {
    parameter.value = option.get_name();
    parameter.repeats = option.get_expected_max() > 1;
  } else if (option.get_items_expected_max() > 0) {
    read_type(option.get_type_name(), parameter);
    parameter.default_text = option.get_default_str();
  }
  return parameter;
}

}  // namespace

Grammar grammar_of(const CLI::App& parser) {
  Grammar grammar{parser.get_name(), parser.get_description()};
  for (const CLI::Option* option : parser.get_options()) {
    if (!option->get_group().empty()) {
      (option->get_positional() ? grammar.arguments : grammar.options).push_back(parameter_of(*option));
    }
  }
  for (const CLI::App* command : parser.get_subcommands({})) {
    grammar.commands.push_back(grammar_of(*command));
  }
  return grammar;
}

}  // namespace mulbench
