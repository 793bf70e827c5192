#include "engine/client/sweep_file.h"

#include <algorithm>
#include <sstream>

#include <fmt/format.h>
#include <toml++/toml.h>

#include "engine/code_file.h"
#include "engine/errors.h"
#include "engine/files.h"
#include "engine/suggest.h"
#include "engine/support/generated_files.h"
#include "engine/support/lists.h"
#include "engine/support/text.h"
#include "engine/sweep/code_reader.h"
#include "engine/sweep/own_strategies.h"
#include "engine/tool.h"

namespace mulbench {
namespace {

namespace fs = std::filesystem;

constexpr uintmax_t kMaxFileBytes = 4U << 20U;
constexpr size_t kMaxDots = 4000;
constexpr size_t kMaxKernels = 1000;

// The parser limits the nesting of brackets, but each dot of a key nests too, and it overflows the stack on a
// long key. Any dot may be such a one, except those of a range.
void check_dots(std::string_view text) {
  size_t dots = 0;
  for (size_t at = text.find('.'); at != std::string_view::npos; at = text.find('.', at + 1)) {
    if (text.substr(at).starts_with("..")) {
      ++at;
    } else if (++dots > kMaxDots) {
      throw InputError(fmt::format("the file has more than the limit of {} dots outside ranges", kMaxDots));
    }
  }
}

// An axis's values as the command line would give them, so that one parser serves both.
std::string values_text(const toml::node& node, bool in_list = false) {
  if (const auto* text = node.as_string()) {
    return text->get();
  }
  if (const auto* integer = node.as_integer()) {
    return std::to_string(integer->get());
  }
  if (in_list || !node.is_array()) {
    throw InputError("a value must be a whole number, text in quotes, or a list of these");
  }
  std::vector<std::string> items;
  for (const toml::node& item : *node.as_array()) {
    items.push_back(values_text(item, true));
  }
  return fmt::format("{}", fmt::join(items, ","));
}

struct KernelEntry {
  std::string file;
  std::string symbol = {};
  std::string strategy = {};
  bool imported = false;
  CodeOptions options = {};
};

std::string text_of(const toml::node& node, std::string_view key) {
  if (key == "optimisation" && node.is_integer()) {
    return values_text(node);
  }
  if (!node.is_string()) {
    throw InputError(fmt::format("a kernel's {} goes in quotes", key));
  }
  return node.as_string()->get();
}

std::vector<std::string> texts_of(const toml::node& node, std::string_view key) {
  if (!node.is_array()) {
    return {text_of(node, key)};
  }
  std::vector<std::string> texts;
  for (const toml::node& item : *node.as_array()) {
    texts.push_back(text_of(item, key));
  }
  return texts;
}

KernelEntry entry_of(const toml::node& kernel) {
  KernelEntry entry{kernel.value_or(std::string())};
  const std::map<std::string_view, std::string*> texts{{"file", &entry.file},
                                                       {"symbol", &entry.symbol},
                                                       {"strategy", &entry.strategy},
                                                       {"optimisation", &entry.options.optimisation}};
  const std::map<std::string_view, std::vector<std::string>*> lists{
      {"define", &entry.options.defines},
      {"include", &entry.options.include_folders},
      {"link", &entry.options.links}};
  const toml::table none;
  for (const auto& [key, node] : kernel.is_table() ? *kernel.as_table() : none) {
    if (key == "imported") {
      entry.imported = node.value_or(true);
    } else if (key == "arguments") {
      entry.options.arguments = joined(texts_of(node, key), ",");
    } else if (texts.contains(key)) {
      *texts.at(key) = text_of(node, key);
    } else if (lists.contains(key)) {
      *lists.at(key) = texts_of(node, key);
    } else {
      throw InputError(unknown_name("key", key.str(),
                                    {"file", "symbol", "strategy", "define", "include", "link",
                                     "optimisation", "arguments", "imported"}));
    }
  }
  if (entry.file.empty()) {
    throw InputError(R"(a kernel is "FILE", or { file = "FILE", symbol = "NAME" })");
  }
  return entry;
}

class SweepReader {
 public:
  SweepReader(const Catalog& catalog, fs::path folder) : catalog_(catalog), folder_(std::move(folder)) {}

  Sweep read(const toml::table& document) {
    const StudyDescription& study = read_study(document);
    Sweep sweep{study.id};
    if (const toml::node* kernels = document.get("kernels")) {
      read_kernels(study, *kernels, sweep);
    }
    for (const auto& [key, node] : document) {
      line_ = key.source().begin.line;
      if (key == "seed") {
        sweep.seed = node.value_exact<int64_t>().value_or(-1);
        if (sweep.seed < 0) {
          throw InputError("the seed must be a whole number from 0 to 2^63 - 1, without quotes");
        }
      } else if (key == "inputs") {
        sweep.inputs = node.value_exact<int64_t>().value_or(0);
        if (sweep.inputs < 1 || sweep.inputs > kMaxInputs) {
          throw InputError(
              fmt::format("inputs must be a whole number from 1 to {}, without quotes", kMaxInputs));
        }
      } else if (key == "leak_test") {
        sweep.leak_test = node.value_exact<int64_t>().value_or(0);
        if (sweep.leak_test < kLeastLeakSamples || sweep.leak_test > kMostLeakSamples) {
          throw InputError(fmt::format("leak_test must be a whole number from {} to {}, without quotes",
                                       kLeastLeakSamples, kMostLeakSamples));
        }
      } else if (key == "axes") {
        read_axes(with_code(study, sweep.code), node, sweep);
      } else if (std::ranges::count(study.axes, key.str(), &Axis::name) > 0) {
        throw InputError(fmt::format("'{}' is an axis: put it under a line that reads [axes]", key.str()));
      } else if (key != "study" && key != "kernels") {
        throw InputError(
            unknown_name("key", key.str(), {"study", "seed", "inputs", "leak_test", "kernels", "axes"}));
      }
    }
    return sweep;
  }

  [[nodiscard]] uint32_t line() const { return line_; }

 private:
  const StudyDescription& read_study(const toml::table& document) {
    const toml::node* node = document.get("study");
    line_ = node == nullptr ? 1 : node->source().begin.line;
    if (node == nullptr || !node->is_string()) {
      throw InputError(fmt::format("the file must start with study = \"NAME\". Studies: {}",
                                   fmt::join(names_of(catalog_.studies, &StudyDescription::id), ", ")));
    }
    return catalog_.study(node->as_string()->get());
  }

  void read_kernels(const StudyDescription& study, const toml::node& kernels, Sweep& sweep) {
    line_ = kernels.source().begin.line;
    if (!kernels.is_array()) {
      throw InputError(R"(kernels must be a list, as in kernels = ["square.S"])");
    }
    if (kernels.as_array()->size() > kMaxKernels) {
      throw InputError(fmt::format("the file lists more than the limit of {} kernels", kMaxKernels));
    }
    for (const toml::node& kernel : *kernels.as_array()) {
      line_ = kernel.source().begin.line;
      const KernelEntry entry = entry_of(kernel);
      const fs::path file = folder_ / entry.file;
      UserCode code = read_user_code(study, file, entry.symbol, entry.imported,
                                     seen_from_code(entry.options, folder_, file));
      code.strategy = entry.strategy.empty() ? code.strategy : strategy_name(entry.strategy);
      add_code(study, sweep, std::move(code));
    }
  }

  void read_axes(const StudyDescription& study, const toml::node& axes, Sweep& sweep) {
    if (!axes.is_table()) {
      throw InputError("axes must be a table: a line that reads [axes], then AXIS = VALUES lines");
    }
    for (const auto& [name, node] : *axes.as_table()) {
      line_ = name.source().begin.line;
      if (name == "seed" || name == "inputs" || name == "leak_test" || name == "kernels") {
        throw InputError(
            fmt::format("{} is not an axis: put it above the line that reads [axes]", name.str()));
      }
      const Axis& axis = study.axis(name.str());
      if (const toml::array* list = node.as_array()) {
        check_items(axis, *list);
      }
      sweep.axes[axis.name] = parse_values(axis, values_text(node));
    }
  }

  // One by one first, so that an error in a long list names its own line. Ranges can take long to go through,
  // so what lies past a whole sweep's worth of values is left to the reading of the whole list.
  void check_items(const Axis& axis, const toml::array& list) {
    size_t values = 0;
    for (auto item = list.begin(); item != list.end() && values <= kMaxPoints; ++item) {
      line_ = item->source().begin.line;
      values += parse_values(axis, values_text(*item, true)).size();
    }
  }

  const Catalog& catalog_;
  fs::path folder_;
  uint32_t line_ = 1;
};

std::string in_quotes(const std::string& text) {
  std::ostringstream out;
  out << toml::toml_formatter(toml::value<std::string>(text), toml::format_flags::allow_unicode_strings);
  return out.str();
}

// Code whose file is gone, as after an import, is written out beside the sweep.
std::string kernel_entry(const UserCode& code, const fs::path& sweep_file, std::vector<std::string>& notes) {
  const fs::path folder = fs::weakly_canonical(fs::absolute(sweep_file).parent_path());
  fs::path file = code.path;
  if (std::error_code missing; !fs::is_regular_file(file, missing)) {
    const fs::path copies = folder / (sweep_file.stem() += "-kernels") / strategy_name(code.strategy);
    const ScratchDirectory draft;
    file = copies / unpack_code(code, draft.path());
    std::ranges::move(save_generated(copies, read_folder(draft.path())), std::back_inserter(notes));
  }
  std::string text = "  { file = " + in_quotes(file.lexically_proximate(folder).string());
  const auto add = [&](const char* key, const std::string& value) {
    text += value.empty() ? "" : fmt::format(", {} = {}", key, in_quotes(value));
  };
  const auto add_list = [&](const char* key, std::vector<std::string> values) {
    std::ranges::transform(values, values.begin(), in_quotes);
    text += values.empty() ? "" : fmt::format(", {} = [{}]", key, joined(values, ", "));
  };
  const CodeOptions options = seen_from(folder, code.options, file);
  add("symbol", code.symbol);
  add("strategy", code.strategy);
  add_list("define", options.defines);
  add_list("include", options.include_folders);
  add_list("link", options.links);
  add("optimisation", options.optimisation);
  add("arguments", options.arguments);
  return text + (code.imported ? ", imported = true" : "") + " },\n";
}

}  // namespace

std::vector<std::string> write_sweep_file(const fs::path& file, const Sweep& sweep) {
  std::vector<std::string> notes;
  std::string text = fmt::format("study = {}\nseed = {}\n", in_quotes(sweep.study), sweep.seed);
  if (sweep.inputs > 0) {
    text += fmt::format("inputs = {}\n", sweep.inputs);
  }
  if (sweep.leak_test > 0) {
    text += fmt::format("leak_test = {}\n", sweep.leak_test);
  }
  if (!sweep.code.empty()) {
    text += "kernels = [\n";
    for (const UserCode& code : sweep.code) {
      text += kernel_entry(code, file, notes);
    }
    text += "]\n";
  }
  text += "\n[axes]\n";
  for (const auto& [name, values] : sweep.axes) {
    const bool is_bare =
        std::ranges::all_of(name, [](unsigned char each) { return std::isalnum(each) != 0 || each == '_'; });
    text += fmt::format("{} = {}\n", is_bare ? name : in_quotes(name), in_quotes(format_values(values)));
  }
  write_file(file, text, files_of(sweep.code));
  return notes;
}

Sweep read_sweep_file(const std::filesystem::path& file, const Catalog& catalog,
                      const std::string& encoding) {
  const std::string text = decoded(read_bytes(file, kMaxFileBytes), encoding);
  if (const size_t at = std::min(text.find(kUnreadable), text.find('\0')); at != std::string::npos) {
    throw InputError(fmt::format("{}: line {}: {}", file.string(),
                                 1 + std::ranges::count(text.substr(0, at), '\n'), wrong_encoding(encoding)));
  }
  SweepReader reader(catalog, file.parent_path());
  try {
    check_dots(text);
    return reader.read(toml::parse(text));
  } catch (const toml::parse_error& error) {
    // The parser takes a bare name that starts like true, false, inf or nan for one of those.
    const std::string_view cause = error.description();
    const bool bare_name = cause.find("boolean") != std::string_view::npos ||
                           cause.find("floating-point") != std::string_view::npos ||
                           cause.find("value type") != std::string_view::npos;
    throw InputError(fmt::format("{}: line {}: {}{}", file.string(), error.source().begin.line, cause,
                                 bare_name ? ". Names and ranges go in quotes" : ""));
  } catch (const std::runtime_error& error) {
    throw InputError(fmt::format("{}: line {}: {}", file.string(), reader.line(), error.what()));
  }
}

}  // namespace mulbench
