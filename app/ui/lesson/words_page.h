// The frames of a lesson that are words: its pages, with any chart, and its questions.
#pragma once

#include "app/ui/lesson/ink.h"
#include "engine/client/lesson_show.h"

namespace mulbench::ui {

inline constexpr qreal kQuestionHeight = 118;

void paint_page(const Ink& ink, QRectF room, const lesson::Show& show, const lesson::Frame& frame);
void paint_question(const Ink& ink, const QRectF& room, const lesson::Section& question);

// Sharp enough for a projector. It is taller than `size` if its notes need the room.
QImage picture_of(const lesson::MeasuredChart& chart, QSize size, const Theme& theme);

}  // namespace mulbench::ui
