#pragma once

#include <QImage>

#include "app/lab/graphics.h"

namespace mulbench::ui {

// Graphics::export_chart. The picture is taller than asked if its legend and notes need the room.
void export_chart(const ChartData& data, const ChartSpec& spec, const PictureOptions& options,
                  const std::filesystem::path& file);

// What a PNG would hold. Throws as export_chart() does.
QImage chart_image(const ChartData& data, const ChartSpec& spec, const PictureOptions& options);

}  // namespace mulbench::ui
