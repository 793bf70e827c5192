#include <fmt/core.h>

#include <QString>

#include "app/commands/commands.h"
#include "app/lab/whole_lesson.h"
#include "engine/client/lesson_file.h"
#include "engine/client/lesson_words.h"
#include "engine/errors.h"
#include "engine/files.h"
#include "engine/sweep/code_reader.h"
#include "engine/sweep/own_strategies.h"

namespace mulbench {
namespace {

bool chooses_sides_or_operands(const Options& options) {
  return !options.arguments.empty() || !options.sides.empty() || !options.operands.empty() ||
         !options.kernels.empty();
}

// Leaves only the chapters that the command line can mean.
lesson::Outline narrowed(lesson::Outline outline, const std::string& chapter, const Options& options) {
  for (size_t index = 0; index < outline.chapters.size(); ++index) {
    if (chapter == std::to_string(index + outline.first_number())) {
      return {outline.title, {outline.chapters[index]}};
    }
  }
  if (!chapter.empty()) {
    return {outline.title, {outline.chapter(chapter)}};
  }
  if (chooses_sides_or_operands(options) && outline.first_number() == 0 && outline.chapters.size() > 1) {
    outline.chapters.erase(outline.chapters.begin());
  }
  return outline;
}

void add_kernel(const Options& options, const StudyDescription& study, const lesson::Chapter& chapter,
                lesson::Selection& selection) {
  if (!chapter.takes_code) {
    throw UsageError(fmt::format("the chapter '{}' cannot show a kernel of your own", chapter.name));
  }
  Sweep sweep{study.id};
  add_code(
      study, sweep,
      read_user_code(study, options.kernels.front(), options.symbols.empty() ? "" : options.symbols.front()));
  selection.code = sweep.code.front();
  selection.sides.back() = sweep.code.front().strategy;
}

// What the command line says overrides what was saved.
lesson::Selection selection_of(const Options& options, const StudyDescription& study,
                               const lesson::Outline& outline, const lesson::Selection& saved) {
  const lesson::Outline meant =
      narrowed(outline, options.chapter.empty() ? saved.chapter : options.chapter, options);
  lesson::Selection selection = lesson::nearest_selection(meant, parse_point(study, options.arguments));
  if (!saved.chapter.empty() && options.chapter.empty() && options.arguments.empty()) {
    const std::string chapter = selection.chapter;
    selection = saved;
    selection.chapter = chapter;
    selection = lesson::offered(outline, selection);
  }
  const lesson::Chapter& chapter = outline.chapter(selection.chapter);
  if (!options.kernels.empty()) {
    add_kernel(options, study, chapter, selection);
  }
  selection.sides = options.sides.empty() ? selection.sides : options.sides;
  if (!options.base.empty()) {
    selection = lesson::in_base(chapter, selection, lesson::base_named(options.base));
  }
  for (const std::string& argument : options.operands) {
    const size_t equals = argument.find('=');
    if (equals == std::string::npos) {
      throw UsageError(fmt::format("--operand: '{:.80}' is not of the form NAME=TEXT", argument));
    }
    selection.operands[chapter.operand(argument.substr(0, equals)).name] = argument.substr(equals + 1);
  }
  return lesson::offered(outline, selection);
}

QString checked_extension(Context& context) {
  const std::filesystem::path file = context.options.output;
  const QString extension = QString::fromStdString(file.extension().string()).toLower();
  const bool is_handout = context.options.students > 0;
  if (extension != ".pdf" && (is_handout || (extension != ".html" && extension != ".toml"))) {
    throw UsageError(fmt::format("cannot write {}: the name must end in .pdf{}", file.string(),
                                 is_handout ? "" : ", .html or .toml"));
  }
  check_may_write(file, context.inputs());
  return extension;
}

}  // namespace

ExitStatus lesson_command(Context& context) {
  const Options& options = context.options;
  const QString extension = options.output.empty() ? "" : checked_extension(context);
  const lesson::SavedChoice saved = names_a_file(options.subject) ? lesson::read_choice(options.subject)
                                                                  : lesson::SavedChoice{options.subject, {}};
  const StudyDescription& study = context.catalog().study(saved.study);
  std::optional<WorkerClient> worker(context.workers);
  const lesson::Channel channel = lesson::channel_to(*worker, study.id);
  const lesson::Outline outline = lesson::ask_outline(channel);
  const lesson::Selection selection = selection_of(options, study, outline, saved.selection);
  if (options.output.empty()) {
    worker.reset();  // the window has its own
    return context.graphics.open_lesson(context.workers, study.id, selection, options.dark_lesson);
  }

  if (!selection.note.empty()) {
    fmt::print(stderr, "{}\n", selection.note);
  }
  const bool is_whole =
      options.chapter.empty() && saved.selection.chapter.empty() && !chooses_sides_or_operands(options);
  if (options.students > 0) {
    const std::filesystem::path key = context.graphics.export_handout(
        outline.title,
        lesson::make_sheets(channel, outline, options.seed.value_or(kDefaultSeed), options.students),
        options.output);
    fmt::print(stderr, "Wrote the exercises to {}, and their answers to {}\n", options.output, key.string());
  } else if (extension == ".pdf") {
    const int pages = context.graphics.export_slides(
        load_chapters(context.workers, study.id, selection, is_whole), options.dark_lesson, options.output);
    fmt::print(stderr, "Wrote {} slides to {}\n", pages, options.output);
  } else if (extension == ".html") {
    context.graphics.export_web_page(load_chapters(context.workers, study.id, selection, is_whole),
                                     options.dark_lesson, options.output);
    fmt::print(stderr, "Wrote {}\n", options.output);
  } else {
    lesson::load_show(channel, outline, selection);  // which refuses a bad operand
    lesson::write_choice(options.output, {study.id, selection});
    fmt::print(stderr, "Wrote {}\n", options.output);
  }
  return kSuccess;
}

}  // namespace mulbench
