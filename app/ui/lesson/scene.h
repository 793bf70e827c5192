// One frame of a lesson, whole. The window, the full screen and the slides all draw it with this.
#pragma once

#include <QSizeF>

#include "app/ui/widgets/theme.h"
#include "engine/client/lesson_show.h"

class QPainter;

namespace mulbench::ui {

// The size at which type has its nominal size. Everything grows and shrinks with the room that there is.
inline constexpr QSize kSlideSize{1280, 720};

void paint_scene(QPainter& painter, QSizeF size, const lesson::Show& show, int frame, const Theme& theme);

}  // namespace mulbench::ui
