#include <fmt/core.h>

#include <QString>

#include "app/commands/commands.h"
#include "engine/client/lesson_show.h"
#include "engine/errors.h"
#include "engine/files.h"

namespace mulbench {
namespace {

// Leaves only the chapter that the command line names, if it names one.
lesson::Outline narrowed(lesson::Outline outline, const std::string& chapter) {
  for (size_t index = 0; index < outline.chapters.size(); ++index) {
    if (chapter == std::to_string(index + 1)) {
      return {outline.title, {outline.chapters[index]}};
    }
  }
  return chapter.empty() ? outline : lesson::Outline{outline.title, {outline.chapter(chapter)}};
}

Facts typed_operands(const std::vector<std::string>& arguments) {
  Facts operands;
  for (const std::string& argument : arguments) {
    const size_t equals = argument.find('=');
    if (equals == std::string::npos) {
      throw UsageError(fmt::format("--operand: '{:.80}' is not of the form NAME=TEXT", argument));
    }
    operands[argument.substr(0, equals)] = argument.substr(equals + 1);
  }
  return operands;
}

lesson::Selection selection_of(const lesson::Outline& outline, const Point& point, const Options& options) {
  lesson::Selection selection = lesson::nearest_selection(outline, point);
  const lesson::Chapter& chapter = outline.chapter(selection.chapter);
  if (options.sides.size() > lesson::kMaxSides) {
    throw UsageError(fmt::format("--show takes at most {} variants", lesson::kMaxSides));
  }
  for (const std::string& side : options.sides) {
    (void)chapter.variant(side);
  }
  selection.sides = options.sides.empty() ? selection.sides : options.sides;
  selection.operands = typed_operands(options.operands);
  (void)lesson::operands_of(chapter, selection);  // refuses an unknown name
  return selection;
}

void check_slide_file(Context& context, const std::filesystem::path& file) {
  if (QString::fromStdString(file.extension().string()).toLower() != ".pdf") {
    throw UsageError(fmt::format("cannot write slides to {}: the name must end in .pdf", file.string()));
  }
  check_may_write(file, context.inputs());
}

}  // namespace

ExitStatus lesson_command(Context& context) {
  const Options& options = context.options;
  if (!options.output.empty()) {
    check_slide_file(context, options.output);
  }
  const StudyDescription& study = context.catalog().study(options.subject);
  const Point point = parse_point(study, options.arguments);
  std::optional<WorkerClient> worker(context.workers);
  const lesson::Channel channel = lesson::channel_to(*worker, study.id);
  const lesson::Outline outline = narrowed(lesson::ask_outline(channel), options.chapter);
  const lesson::Selection selection = selection_of(outline, point, options);
  if (options.output.empty()) {
    worker.reset();  // the window has its own
    return context.graphics.open_lesson(context.workers, study.id, selection, options.dark_lesson);
  }

  std::vector<lesson::Show> chapters;
  if (point.empty() && options.sides.empty() && options.operands.empty()) {
    for (const lesson::Chapter& chapter : outline.chapters) {
      chapters.push_back(lesson::load_show(channel, outline, lesson::usual_selection(chapter)));
    }
  } else {
    chapters.push_back(lesson::load_show(channel, outline, selection));
  }
  const int pages = context.graphics.export_slides(chapters, options.dark_lesson, options.output);
  if (!selection.note.empty()) {
    fmt::print(stderr, "{}\n", selection.note);
  }
  fmt::print(stderr, "Wrote {} slides to {}\n", pages, options.output);
  return kSuccess;
}

}  // namespace mulbench
