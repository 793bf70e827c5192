// One frame of a lesson, whole. The window, the full screen and the slides all draw it with this.
#pragma once

#include <QSizeF>

#include "app/ui/lesson/ink.h"
#include "engine/client/lesson_show.h"

namespace mulbench::ui {

// The size at which type has its nominal size. Everything grows and shrinks with the room that there is.
inline constexpr QSize kSlideSize{1280, 720};

void paint_scene(QPainter& painter, QSizeF size, const lesson::Show& show, int frame, const Theme& theme);
// A frame that is not among the show's own.
void paint_lone_page(QPainter& painter, const lesson::Show& show, const lesson::Frame& page,
                     const Theme& theme);

// A side's views alone, and the room that they have on a slide.
void paint_board(const Ink& ink, const QRectF& room, const lesson::Playback& side, int step);
QSizeF board_size(const lesson::Show& show);

}  // namespace mulbench::ui
