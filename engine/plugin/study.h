// The C++ way to write a plugin: derive from Study, and name the class in MULBENCH_PLUGIN().
// An exception from any member is reported with its message, and the plugin carries on.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <stdexcept>

#include <nlohmann/json_fwd.hpp>

#include "engine/description.h"
#include "engine/plugin/abi.h"
#include "engine/sample.h"
#include "engine/user_code.h"

#if __has_include("mulbench_plugin_build.h")
#include "mulbench_plugin_build.h"
#else
#define MULBENCH_PLUGIN_BUILD {"unknown", "unknown", "unknown"}
#endif

namespace mulbench::plugin {

// The point cannot apply here. The message gives the reason and the remedy.
class Skip : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// sample() is waiting for something slow, such as a synthesis tool, and will be called again with the same
// index. The message is shown as progress. Throw it about once a second: each one restarts the time limit.
class Busy : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The oracle disagreed.
class WrongResult : public std::runtime_error {
 public:
  WrongResult(const std::string& message, Facts input_and_answers)
      : std::runtime_error(message), evidence(std::move(input_and_answers)) {}

  Facts evidence;
};

// What the checks of an ok point found, such as a leak. They become its `detail` and its evidence.
struct Remarks {
  std::string detail;
  Facts evidence;

  void add(const std::string& clause) { detail += (detail.empty() || clause.empty() ? "" : "; ") + clause; }
};

// A point that is ready to run.
class OpenPoint {
 public:
  virtual ~OpenPoint() = default;
  [[nodiscard]] virtual int input_count() const = 0;
  // What the figures depend on besides the machine: tool versions, and `code_hash` for the code measured.
  [[nodiscard]] virtual Facts environment() const = 0;
  // Runs and checks once. A timed point's index goes on past input_count().
  virtual std::vector<Reading> sample(int index) = 0;
  // Of the last sample. A cpu::TimedPoint knows.
  [[nodiscard]] virtual bool was_disturbed() const { return false; }
  // For a study whose sweeps have many timings. See Opening::patience.
  [[nodiscard]] virtual double patience() const { return 0; }
  // Asked for after each sample.
  [[nodiscard]] virtual Remarks remarks() const { return {}; }

  // Gives so many bytes, which are random or else all zero.
  using DrawSecret = std::function<std::vector<uint8_t>(size_t size)>;
  // For --leak-test, after the first sample. Makes ready a run on such a secret, with all else the same each
  // time. The trial makes that run and gives its seconds. Several are made ready before any is called.
  using Trial = std::function<double()>;
  virtual Trial trial_on_secret(const DrawSecret& /*draw*/) { return nullptr; }
};

struct OpenOptions {
  int64_t seed = 0;
  std::filesystem::path keep_directory;         // an existing folder for what is run, or empty
  std::optional<UserCode> code = std::nullopt;  // if the point's strategy or multiplier is the user's own
  int64_t inputs = 0;                           // how many the oracle is to check; 0 leaves it to the study
};

// A place where a study's code runs. Points arrive with values that the description accepts, and with
// defaults filled in. In eval() and trace() an axis with several defaults may be missing, for the study to
// take from the input.
class Target {
 public:
  virtual ~Target() = default;
  // Rows for `doctor`. The target cannot run at all without the first.
  [[nodiscard]] virtual std::vector<Requirement> requirements() const { return {}; }
  // True where it would only imitate what it names, as OpenCL does on a CPU. It is then not the default.
  [[nodiscard]] virtual bool is_emulated() const { return false; }
  virtual std::unique_ptr<OpenPoint> open(const Point& point, const OpenOptions& options) = 0;
  virtual nlohmann::json eval(const Point& point, const nlohmann::json& input) = 0;
  // The steps of one eval(). Refused unless a study overrides it.
  virtual nlohmann::json trace(const Point& point, const nlohmann::json& input);

  // For a study with `code_suffixes`. The axis values that the code is made for, which replace the defaults.
  // `point` may lack any axis that has several defaults. Throws if the code cannot be used at all.
  virtual Condition inspect_code(const Point& point, const UserCode& code);
  // eval() where the strategy is the user's own. Refused unless a study overrides it.
  virtual nlohmann::json eval_code(const Point& point, const UserCode& code, const nlohmann::json& input);
  // An Arduino sketch that measures the point on a real board, as texts by file name.
  // Refused unless a study overrides it.
  virtual std::map<std::string, std::string> sketch(const Point& point, const OpenOptions& options);
};

// A study with several targets derives from TabledStudy, in targets.h.
class Study : public Target {
 public:
  [[nodiscard]] virtual StudyDescription describe() const = 0;
};

// Reads a published.toml (docs/plugins.md). Throws std::runtime_error with the cause.
Literature parse_literature(std::string_view toml_text);

// Both throw if the point lacks the axis.
const std::string& name_at(const Point& point, const std::string& axis);
int64_t integer_at(const Point& point, const std::string& axis);

// A field of an eval() input. Throws std::invalid_argument unless it is there and is text.
std::string text_in(const nlohmann::json& input, const std::string& field);

// The same, through a parser whose std::invalid_argument reads on from the field's name.
template <typename Parser>
auto operand_in(const nlohmann::json& input, const std::string& field, Parser parse) {
  const std::string text = text_in(input, field);
  try {
    return parse(text);
  } catch (const std::invalid_argument& error) {
    throw std::invalid_argument(field + " " + error.what());
  }
}

// How some code was built, as CMake records it (cmake/Plugin.cmake).
struct Build {
  const char* hash;
  const char* compiler;
  const char* flags;
};

// Adds the facts of code that was compiled for this processor, and is timed on it.
Facts with_timed_build(Facts facts, const Build& build);

using StudyMaker = std::unique_ptr<Study> (*)();
mulbench_plugin entry_points(void* (*create)());
void* create_state(StudyMaker make, const Build& build);

}  // namespace mulbench::plugin

#define MULBENCH_PLUGIN(StudyClass)                                                                  \
  const mulbench_plugin* mulbench_plugin_entry() {                                                   \
    using namespace mulbench::plugin;                                                                \
    static const mulbench_plugin entry = entry_points([] {                                           \
      return create_state([]() -> std::unique_ptr<Study> { return std::make_unique<StudyClass>(); }, \
                          MULBENCH_PLUGIN_BUILD);                                                    \
    });                                                                                              \
    return &entry;                                                                                   \
  }
