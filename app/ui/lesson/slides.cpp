#include "app/ui/lesson/slides.h"

#include <QBuffer>
#include <QPdfWriter>

#include "app/ui/lesson/ink.h"
#include "app/ui/lesson/scene.h"
#include "app/ui/widgets/text.h"
#include "engine/files.h"

namespace mulbench::ui {
namespace {

// A slide of 13.33 by 7.5 inches, as presentation programs make them.
constexpr int kPixelsPerInch = 96;
constexpr QSize kPagePoints{960, 540};

void paint_title_page(QPainter& painter, const lesson::Show& show, const Theme& theme) {
  painter.setRenderHint(QPainter::Antialiasing);
  painter.fillRect(QRect({}, kSlideSize), theme.surface);
  const Ink ink(painter, theme);
  const qreal left = 100;
  const qreal width = kSlideSize.width() - 2 * left;
  ink.fill({left, 96, 72, 6}, theme.accent, 3);
  ink.line({left, 118, width, 34}, qt(show.title), {24}, theme.muted);
  ink.paragraph({left, 158, width, 62}, qt(show.chapter.title), {48, Face::Bold}, theme.text, Qt::AlignLeft);
  ink.paragraph({left, 236, width, 96}, qt(show.chapter.summary), {26}, theme.text, Qt::AlignLeft);

  qreal top = 350;
  const auto row = [&](const std::string& name, const std::string& text, Face face) {
    ink.line({left, top, 270, 30}, qt(name), {20, Face::Bold}, theme.text);
    ink.line({left + 284, top, width - 284, 30}, qt(text), {20, face}, theme.muted);
    top += 34;
  };
  for (const std::string& side : show.selection.sides) {
    row(side, show.chapter.variant(side).summary, Face::Plain);
  }
  top += 16;
  const Point point = lesson::point_of(show.chapter, show.selection.sides.front(), show.selection.settings);
  for (const lesson::Setting& setting : show.chapter.settings) {
    if (lesson::applies(setting, show.chapter, show.selection)) {
      row(setting.label, to_string(point.at(setting.name)), Face::Mono);
    }
  }
  const Facts operands = lesson::operands_of(show.chapter, show.selection);
  for (const lesson::Operand& operand : show.chapter.operands) {
    row(operand.label, operands.at(operand.name), Face::Mono);
  }
}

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
    turn_page();
    paint_title_page(painter, show, theme);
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
