#include "app/ui/lesson/handout.h"

#include <QBuffer>
#include <QPdfWriter>
#include <QTextDocument>

#include "app/ui/widgets/text.h"
#include "engine/errors.h"
#include "engine/files.h"

namespace mulbench::ui {
namespace {

void write_sheets(const QString& title, const std::vector<lesson::Sheet>& sheets, bool is_key,
                  const std::filesystem::path& file) {
  QString html;
  for (const lesson::Sheet& sheet : sheets) {
    html += QString("<h2 style='page-break-before: %1'>%2</h2><p>Sheet %3%4</p>")
                .arg(html.isEmpty() ? "auto" : "always", title.toHtmlEscaped(), QString::number(sheet.seed),
                     is_key ? ": the answers" : ". Your name:");
    for (int number = 0; const lesson::SetExercise& exercise : sheet.exercises) {
      html += QString("<p><b>%1.</b> %2</p><p>%3</p>")
                  .arg(QString::number(++number), qt(exercise.words.heading).toHtmlEscaped(),
                       is_key ? "<b>Answer.</b> " + qt(exercise.words.text).toHtmlEscaped()
                              : QString("<br>").repeated(7));
    }
  }
  QBuffer buffer;
  buffer.open(QIODevice::WriteOnly);
  QPdfWriter writer(&buffer);
  writer.setTitle(title);
  writer.setCreator("mulbench");
  writer.setPageSize(QPageSize::A4);
  QTextDocument document;
  QFont font = document.defaultFont();
  font.setPointSize(11);
  document.setDefaultFont(font);
  document.setHtml(html);
  document.print(&writer);
  write_file(file, {buffer.data().constData(), static_cast<size_t>(buffer.size())});
}

}  // namespace

std::filesystem::path export_handout(const std::string& title, const std::vector<lesson::Sheet>& sheets,
                                     const std::filesystem::path& file) {
  std::filesystem::path key = file.parent_path() / (file.stem().string() + "-key.pdf");
  if (std::filesystem::exists(key)) {  // nobody named it, so nobody has agreed to replace it
    throw InputError("the key would replace " + key.string() + "; delete that file, or choose another name");
  }
  write_sheets(qt(title), sheets, true, key);
  write_sheets(qt(title), sheets, false, file);
  return key;
}

}  // namespace mulbench::ui
