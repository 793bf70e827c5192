#include "app/commands/command_line.h"

#include <charconv>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/core.h>

#include <QCoreApplication>
#include <QTemporaryDir>

#include "app/commands/commands.h"
#include "app/commands/completion.h"
#include "app/commands/man_page.h"
#include "app/system/system.h"
#include "engine/analysis/gate.h"
#include "engine/client/lesson_words.h"
#include "engine/errors.h"
#include "engine/suggest.h"

namespace mulbench {
namespace {

using Command = ExitStatus (*)(Context&);

// CLI11 would read 010 as octal, and clamp what is too large.
int64_t parse_whole(const char* option, const std::string& text, int64_t least, int64_t most) {
  int64_t number = -1;
  const char* last = text.data() + text.size();
  if (std::from_chars(text.data(), last, number).ptr != last || number < least || number > most) {
    throw UsageError(fmt::format("{}: '{:.80}' is not a whole number from {} to {}", option, text, least,
                                 most == INT64_MAX ? "2^63 - 1" : std::to_string(most)));
  }
  return number;
}

class Parser {
 public:
  Parser() {
    app_.set_version_flag("--version", "mulbench " MULBENCH_VERSION);
    app_.require_subcommand(0, 1);
    add_database(app_);
    add_launcher(app_);
    add_hidden_options();

    CLI::App& list = add("list", "List the studies, or one study's axes, values and metrics", list_command);
    list.add_option("STUDY", options.subject);
    add_launcher(list);
    add_format(list);

    CLI::App& papers =
        add("papers", "List the papers' published figures, and the charts that export draws of them",
            papers_command);
    papers.add_option("PAPERS", options.arguments, "Paper ids from `list`; all if none is given");
    add_format(papers);

    CLI::App& run = add("run", "Run a sweep and store it", run_command);
    run.add_option("STUDY", options.subject, "A study, or a sweep file (.toml)")->required();
    add_axes(run);
    add_kernels(run);
    CLI::Option* chart =
        run.add_option("--chart", options.chart.preset, "Run the sweep of one of the study's named charts")
            ->type_name("NAME");
    run.add_option("-o,--output", options.output, "Then draw that chart, as export does")
        ->type_name("FILE")
        ->needs(chart);
    add_encoding_option(run, options.reading);
    add_seed(run);
    add_inputs(run);
    add_leak_test(run);
    add_running(run);
    add_run_output(run);
    add_source(run);

    CLI::App& resume = add("resume", "Run the points that a run has left", resume_command);
    add_run_name(resume);
    resume.add_flag("--retry", options.retry, "Also run the points that failed");
    add_trust(resume);
    add_running(resume);
    add_run_output(resume);
    add_source(resume);

    CLI::App& eval = add("eval", "Run one point on each JSON line of standard input", eval_command);
    eval.add_option("STUDY", options.subject)->required();
    eval.add_option("AXES", options.arguments, "AXIS=V; strategy is required");
    add_kernels(eval);
    add_time_limit(eval);
    add_launcher(eval);

    CLI::App& sketch =
        add("sketch", "Write an Arduino sketch that measures one point on a board", sketch_command);
    sketch.add_option("STUDY", options.subject)->required();
    sketch.add_option("AXES", options.arguments, "AXIS=V; the target is the board's chip");
    sketch.add_option("-o,--output", options.output, "The sketch's folder")->type_name("FOLDER")->required();
    add_kernels(sketch);
    add_seed(sketch);

    CLI::App& reproduce =
        add("reproduce", "Test the papers' claims and print the scorecard", reproduce_command);
    reproduce.add_option("PAPERS", options.arguments, "Paper ids from `list`; all if none is given");
    reproduce.add_option("--run", options.subject, "Judge a stored or imported run, and measure nothing")
        ->type_name("RUN");
    add_seed(reproduce);
    add_inputs(reproduce);
    add_running(reproduce);
    add_format(reproduce);

    add_stored_run_commands();

    CLI::App& exporting = add(
        "export", "Write a run, or a paper's table, as a chart or as data; needs no display", export_command);
    add_run_name(exporting);
    exporting
        .add_option("-o,--output", options.output,
                    "Data: .csv .json. Tables: .md .tex .bib. Charts: .png .svg .pdf .tikz. Report: .html")
        ->required()
        ->type_name("FILE");
    add_source(exporting);
    add_chart_options(exporting, options.chart);

    CLI::App& plan = add("plan", "Write a sweep as requests for a worker on another machine", plan_command);
    plan.add_option("STUDY", options.subject, "A study, or a sweep file (.toml)");
    add_axes(plan);
    add_kernels(plan);
    add_encoding_option(plan, options.reading);
    plan.add_option("--paper", options.paper, "Plan the points that a paper's claims need")
        ->type_name("PAPER");
    plan.add_option("-o,--output", options.output, "The default is standard output")->type_name("FILE");
    plan.add_option("--parts", options.parts,
                    "Make -o a folder with N parts and a script for a Slurm job array")
        ->type_name("N")
        ->check(CLI::Range(1, 1000));
    add_seed(plan);
    add_inputs(plan);
    add_leak_test(plan);
    add_launcher(plan);

    CLI::App& importing =
        add("import", "Store a worker's replies to a plan, or a run exported as JSON", import_command);
    add_import_options(importing, options.arguments, options.reading);
    add_format(importing);

    add_lesson_command();

    add("salvage", "Copy what can be read of a damaged database into a new one", salvage_command)
        .add_option("-o,--output", options.output, "The new database")
        ->type_name("FILE")
        ->required();

    CLI::App& doctor = add("doctor", "Check the installation", doctor_command);
    add_launcher(doctor);
    add_format(doctor);
  }

  // An exit status if there is nothing more to do.
  std::optional<int> parse(int argc, char** argv) {
    try {
      app_.parse(argc, argv);
      return std::nullopt;
    } catch (const CLI::Success& help_or_version) {
      return app_.exit(help_or_version);
    } catch (const CLI::ParseError& error) {
      const std::vector<std::string> left = app_.remaining();
      if (app_.get_subcommands().empty() && !left.empty() && !left.front().starts_with('-')) {
        throw UsageError(unknown_name("command", left.front(), names_));
      }
      const std::string command_name =
          app_.get_subcommands().empty() ? "" : app_.get_subcommands()[0]->get_name() + " ";
      throw UsageError(fmt::format("{}. See `mulbench {}--help`", error.what(), command_name));
    }
  }

  [[nodiscard]] Grammar grammar() const { return grammar_of(app_); }

  Options options;
  Command command = nullptr;  // none opens the window
  std::optional<std::string> line_to_complete;
  bool prints_man_page = false;
  bool shows_errors = false;

 private:
  CLI::App& add(const std::string& name, const std::string& summary, Command function) {
    names_.push_back(name);
    CLI::App& added = *app_.add_subcommand(name, summary);
    added.callback([this, function] { command = function; });
    add_database(added);
    return added;
  }

  // For the shells' scripts, the build, and the desktop entry, which has no terminal for an error.
  void add_hidden_options() {
    app_.add_option("--complete", line_to_complete)->group("");
    app_.add_flag("--man-page", prints_man_page)->group("");
    app_.add_flag("--show-errors", shows_errors)->group("");
  }

  void add_stored_run_commands() {
    CLI::App& runs = add("runs", "List the stored runs, newest first", runs_command);
    runs.add_option("WORDS", options.arguments, "Only runs with all of these in their name, notes or study");
    runs.add_flag("--deleted", options.deleted, "List those that `restore` can bring back");
    add_format(runs);

    CLI::App& show = add("show", "Print a stored run", show_command);
    add_run_name(show);
    add_run_output(show);
    add_source(show);

    add_compare_command();

    CLI::App& label = add("label", "Name or annotate a stored run", label_command);
    add_run_name(label);
    label.add_option("--name", options.name, "Replaces its title");
    label.add_option("--notes", options.notes, "Replaces its notes");

    add_run_name(add("delete", "Delete a run, which `restore` can bring back for 30 days", delete_command));
    add("restore", "Bring back a deleted run", restore_command)
        .add_option("RUN", options.subject, "An id from `runs --deleted`")
        ->required();
  }

  void add_compare_command() {
    CLI::App& compare = add("compare", "Give the ratios of a second run to a first", compare_command);
    compare.add_option("RUN", options.subject, "A run's id, `last`, or an exported .json")->required();
    compare.add_option("SECOND", options.second_run, "The run to set against it")->required();
    compare.add_option("--metric", options.metrics, "Only this metric; may be repeated")
        ->allow_extra_args(false);
    CLI::Option* fail_on =
        compare
            .add_option("--fail-on", options.fail_on, "Exit with status 1 if the second run has any of these")
            ->type_name("LIST")
            ->delimiter(',')
            ->allow_extra_args(false)
            ->check(CLI::IsMember(gate_conditions()));
    compare.add_option("--threshold", options.threshold, "How much worse a figure may be, and pass")
        ->type_name("PERCENT")
        ->transform([](const std::string& text) {
          return text.substr(0, text.size() - (text.ends_with('%') ? 1 : 0));
        })
        ->check([](const std::string& text) {
          const bool plain = text.find_first_not_of("0123456789.") == std::string::npos && !text.empty();
          return plain ? "" : "give a percentage, such as 2 or 0.5";
        })
        ->needs(fail_on);
    add_run_output(compare);
  }

  void add_lesson_command() {
    CLI::App& lesson =
        add("lesson", "Step through a study's algorithms, or write them as slides, a web page or a handout",
            lesson_command);
    lesson.add_option("STUDY", options.subject, "A study, or a saved choice (.toml)")->required();
    lesson.add_option("AXES", options.arguments, "AXIS=V; the lesson shows the nearest point that it can");
    lesson.add_option("--chapter", options.chapter, "A chapter's name or number")->type_name("NAME");
    lesson
        .add_option("--show", options.sides, "What to set side by side: one to three of a chapter's variants")
        ->type_name("A,B")
        ->delimiter(',')
        ->allow_extra_args(false);
    lesson.add_option("--operand", options.operands, "In place of the example; may be repeated")
        ->type_name("NAME=TEXT")
        ->allow_extra_args(false);
    lesson
        .add_option("-o,--output", options.output,
                    "Write slides (.pdf), a web page (.html) or the choice (.toml); needs no display")
        ->type_name("FILE")
        ->check([](const std::string& file) { return file.empty() ? "the file name is empty" : ""; });
    lesson.add_option("--base", options.base, "In which numbers are typed and shown")
        ->check(CLI::IsMember({"decimal", "hex"}));
    lesson.add_option("--kernel", options.kernels, "Your own AVR kernel, as a side")
        ->type_name("FILE")
        ->expected(1);
    lesson.add_option("--symbol", options.symbols, "The function to run, if the file has several")
        ->type_name("NAME")
        ->expected(1)
        ->needs("--kernel");
    lesson
        .add_option_function<std::string>(
            "--handout",
            [this](const std::string& text) {
              options.students = static_cast<int>(parse_whole("--handout", text, 1, lesson::kMostStudents));
            },
            "Write exercises for this many students, and their key beside them")
        ->type_name("N")
        ->needs("--output");
    add_seed(lesson);
    lesson.add_flag("--dark", options.dark_lesson, "Use the dark theme");
  }

  void add_database(CLI::App& to) {
    to.add_option("--db", options.database, "The results database; `doctor` shows the default")
        ->type_name("FILE")
        // An unset shell variable must not fall back to the user's own results.
        ->check([](const std::string& file) { return file.empty() ? "the file name is empty" : ""; });
  }

  void add_format(CLI::App& to) {
    to.add_option("--format", options.format, "How to print rows")
        ->check(CLI::IsMember({"table", "csv", "json"}));
  }

  void add_axes(CLI::App& to) {
    to.add_option("AXES", options.arguments,
                  "AXIS=V,V  AXIS=64..512:32 (a step)  AXIS=1..1024:x2 (a factor)");
  }

  void add_kernels(CLI::App& to) {
    to.add_option("--kernel", options.kernels,
                  "Your own code, as a strategy named after the file; repeatable")
        ->type_name("FILE")
        ->allow_extra_args(false);
    to.add_option("--symbol", options.symbols, "The function to run, if the file has several")
        ->type_name("NAME")
        ->allow_extra_args(false);
    const auto add_list = [&](const char* name, std::vector<std::string>& values, const char* type,
                              const char* summary) {
      to.add_option(name, values, summary)->type_name(type)->allow_extra_args(false);
    };
    add_list("-D,--define", options.code.defines, "NAME[=V]", "A macro for the kernels; repeatable");
    add_list("-I,--include", options.code.include_folders, "DIR", "A folder with their headers; repeatable");
    add_list("--link", options.code.links, "FILE", "More source, an object or an archive; repeatable");
    to.add_option("-O,--optimisation", options.code.optimisation,
                  "0, 1, 2, 3, s or g (default: s on an AVR, 2 on the CPU)")
        ->type_name("LEVEL");
    to.add_option("--arguments", options.code.arguments,
                  "The function's parameters in order, from result a b modulus inverse bytes words bits")
        ->type_name("LIST");
    add_trust(to);
  }

  void add_trust(CLI::App& to) {
    to.add_flag("--trust-code", options.trust_code,
                "Build code that came with an imported run, keeping the compiler from your other files");
  }

  void add_source(CLI::App& to) {
    to.add_flag("--with-source", options.with_source,
                "Put your own code in the JSON, and not only its name and hash");
  }

  void add_run_name(CLI::App& to) {
    to.add_option("RUN", options.subject, "A run's id, or `last`")->required();
  }

  void add_run_output(CLI::App& to) {
    add_format(to);
    to.add_flag("--all-metrics", options.all_metrics,
                "Show every metric in the table, as CSV and JSON always do");
  }

  void add_seed(CLI::App& to) {
    to.add_option_function<std::string>(
          "--seed",
          [this](const std::string& text) { options.seed = parse_whole("--seed", text, 0, INT64_MAX); },
          "Seeds the inputs (default 1)")
        ->type_name("N");
  }

  void add_inputs(CLI::App& to) {
    to.add_option_function<std::string>(
          "--inputs",
          [this](const std::string& text) { options.inputs = parse_whole("--inputs", text, 1, kMaxInputs); },
          "How many inputs the oracle checks at each point")
        ->type_name("N");
  }

  void add_leak_test(CLI::App& to) {
    to.add_option_function<std::string>(
          "--leak-test",
          [this](const std::string& text) {
            options.leak_test = parse_whole("--leak-test", text, kLeastLeakSamples, kMostLeakSamples);
          },
          "Time each CPU point N times on fixed and random secrets, and say whether it leaks")
        ->type_name("N");
  }

  void add_time_limit(CLI::App& to) {
    to.add_option("--time-limit", options.time_limit, "Seconds that one point may take")
        ->type_name("SECONDS")
        ->check(CLI::Range(0.001, 1e7))
        ->capture_default_str();
  }

  void add_launcher(CLI::App& to) {
    const auto not_empty = [](const std::string& text) { return text.empty() ? "it is empty" : ""; };
    to.add_option("--launcher", options.launcher.command,
                  "Start workers through a command, such as 'srun --ntasks=1 --unbuffered' or 'ssh gpubox'")
        ->type_name("CMD")
        ->check(not_empty);
    to.add_option("--worker", options.launcher.worker,
                  "Where mulbench-worker is on that machine (default: as here)")
        ->type_name("PATH")
        ->check(not_empty);
    to.add_option("--wait-limit", options.launcher.wait_limit, "Seconds that a launcher may take to start")
        ->type_name("SECONDS")
        ->check(CLI::Range(0.001, 1e7))
        ->capture_default_str();
  }

  void add_running(CLI::App& to) {
    to.add_option("--jobs", options.jobs,
                  "Parallel workers (default: one for each core, or one with --launcher)")
        ->type_name("N")
        ->check(CLI::Range(1, 256));
    to.add_option("--keep", options.keep_directory, "Save what is run, a subfolder for each point")
        ->type_name("DIR");
    add_time_limit(to);
    to.add_option("--memory-limit", options.memory_limit,
                  "Megabytes that a worker may hold (default: half of its machine's, at most 8192)")
        ->type_name("MB")
        ->check(CLI::Range(16, 1 << 30));
    add_launcher(to);
  }

  CLI::App app_{"A lab for public-key arithmetic. With no command, it opens the window.", "mulbench"};
  std::vector<std::string> names_;
};

int open_window(Context& context, bool shows_errors) {
  try {
    return context.graphics.open_window({context.store(), context.catalog(), context.workers});
  } catch (const std::exception& error) {
    if (shows_errors) {
      context.graphics.show_error(error.what());
    }
    throw;
  }
}

int dispatch(int argc, char** argv, const GuiMaker& make_gui, const Graphics& graphics) {
  Parser parser;
  if (const std::optional<int> status = parser.parse(argc, argv)) {
    return *status;
  }
  if (parser.prints_man_page) {
    write_output(man_page(parser.grammar()));
    return kSuccess;
  }
  if (parser.line_to_complete) {
    const QCoreApplication knows_our_folder(argc, argv);
    write_output(completions(parser.grammar(), *parser.line_to_complete));
    return kSuccess;
  }
  const bool opens_window = parser.command == nullptr;
  const bool teaches = parser.command == lesson_command;
  const bool exports =
      parser.command == export_command || (parser.command == run_command && !parser.options.output.empty());
  const bool draws =
      (exports && is_picture(parser.options.output)) || (teaches && !parser.options.output.empty());
  if (teaches && !draws && !has_display()) {
    throw UsageError(
        "there is no display for the lesson. Add `-o FILE.pdf` or `-o FILE.html` to write it as slides or a "
        "web page");
  }
  if (opens_window && !has_display()) {
    throw UsageError("there is no display for the window. Try `mulbench reproduce`, or `mulbench --help`");
  }
  std::optional<QTemporaryDir> runtime_directory;
  if (draws) {
    qputenv("QT_QPA_PLATFORM", platform_for_pictures());
    if (qEnvironmentVariableIsEmpty("XDG_RUNTIME_DIR")) {  // Qt would warn about it
      qputenv("XDG_RUNTIME_DIR", runtime_directory.emplace().path().toLocal8Bit());
    }
  }
  QCoreApplication::setOrganizationName("mulbench");
  QCoreApplication::setApplicationName("mulbench");
  QCoreApplication::setApplicationVersion(MULBENCH_VERSION);
  int qt_argc = 1;  // Qt would take some of our arguments for its own
  const std::unique_ptr<QCoreApplication> application =
      opens_window || draws || teaches ? make_gui(qt_argc, argv)
                                       : std::make_unique<QCoreApplication>(qt_argc, argv);
  Context context(parser.options, graphics);
  return opens_window ? open_window(context, parser.shows_errors) : parser.command(context);
}

}  // namespace

int run_command_line(int argc, char** argv, const GuiMaker& make_gui, const Graphics& graphics) {
  prepare_standard_streams();
  try {
    return dispatch(argc, argv, make_gui, graphics);
  } catch (const std::exception& error) {
    fmt::print(stderr, "mulbench: {}\n", error.what());
    return dynamic_cast<const UsageError*>(&error) != nullptr ? kBadUsage : kFailure;
  }
}

}  // namespace mulbench
