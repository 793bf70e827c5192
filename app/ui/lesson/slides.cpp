#include "app/ui/lesson/slides.h"

#include <QBuffer>
#include <QPdfWriter>

#include "app/ui/lesson/ink.h"
#include "app/ui/lesson/scene.h"
#include "app/ui/widgets/text.h"
#include "engine/client/lesson_words.h"
#include "engine/files.h"

namespace mulbench::ui {
namespace {

// A slide of 13.33 by 7.5 inches, as presentation programs make them.
constexpr int kPixelsPerInch = 96;
constexpr QSize kPagePoints{960, 540};

}  // namespace

int export_slides(std::span<const lesson::Show> chapters, bool dark, const std::filesystem::path& file) {
  const Theme& theme = dark ? dark_theme() : light_theme();
  QBuffer buffer;
  buffer.open(QIODevice::WriteOnly);
  QPdfWriter writer(&buffer);
  writer.setTitle(qt(chapters.front().title));
  writer.setCreator("mulbench");
  writer.setResolution(kPixelsPerInch);
  writer.setPageSize(QPageSize(kPagePoints, {}, QPageSize::ExactMatch));
  writer.setPageMargins({});

  QPainter painter(&writer);
  int pages = 0;
  const auto turn_page = [&] {
    if (pages++ > 0) {
      writer.newPage();
    }
  };
  for (const lesson::Show& show : chapters) {
    if (show.chapter.story.empty()) {
      turn_page();
      paint_lone_page(painter, show, lesson::title_page(show), theme);
    }
    for (int frame = 0; frame <= show.last_frame(); ++frame) {
      if (!show.frames[frame].key.empty()) {
        turn_page();
        paint_scene(painter, kSlideSize, show, frame, theme);
      }
    }
  }
  painter.end();
  write_file(file, {buffer.data().constData(), static_cast<size_t>(buffer.size())});
  return pages;
}

}  // namespace mulbench::ui
