#include "app/ui/chart/picture.h"

#include <algorithm>

#include <fmt/core.h>

#include <QBuffer>
#include <QImage>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgGenerator>

#include "app/ui/chart/drawing.h"
#include "app/ui/chart/lettering.h"
#include "app/ui/chart/page.h"
#include "app/ui/chart/pgfplots.h"
#include "app/ui/widgets/text.h"
#include "engine/errors.h"
#include "engine/files.h"

namespace mulbench::ui {
namespace {

constexpr int kPointsPerInch = 72;
constexpr int kLeastWidth = 200;
// PDF readers stop at 200 inches.
constexpr int kLongestSide = 200 * kPointsPerInch;
constexpr double kMostPixels = 250e6;  // a gigabyte
// At this many of the chart's pixels to the inch, its type of 11 and 12 pixels is 7.3 and 8 points.
constexpr int kColumnPixelsPerInch = 108;
constexpr int kSingleColumnPixels = 378;  // 3.5 inches
constexpr int kDoubleColumnPixels = 773;  // 7.16 inches

Look look_of(const PictureOptions& options) {
  return {options.grey ? &grey_theme() : (options.dark ? &dark_theme() : &light_theme()),
          options.size == PictureSize::Screen ? Medium::Picture : Medium::Column, options.notes};
}

class Picture {
 public:
  Picture(const ChartData& data, const ChartSpec& spec, const PictureOptions& options)
      : dpi_(options.dpi), figure_(data, spec, look_of(options)) {
    const bool is_column = options.size != PictureSize::Screen;
    size_ = {options.width, options.height};
    if (is_column) {
      pixels_per_inch_ = kColumnPixelsPerInch;
      size_ = {options.size == PictureSize::SingleColumn ? kSingleColumnPixels : kDoubleColumnPixels, 0};
    }
    size_.setHeight(std::max(size_.height(), Page(figure_, size_.width()).least_height()));
    if (size_.width() < kLeastWidth || std::max(size_.width(), size_.height()) > kLongestSide) {
      throw InputError(fmt::format("cannot draw a picture of {} by {} points: a side takes {} to {}",
                                   size_.width(), size_.height(), kLeastWidth, kLongestSide));
    }
  }

  QImage image() {
    const double scale = static_cast<double>(dpi_) / pixels_per_inch_;
    const QSizeF pixels = QSizeF(size_) * scale;
    if (pixels.height() < 1 || pixels.width() * pixels.height() > kMostPixels) {
      throw InputError(
          fmt::format("cannot draw {:.0f} by {:.0f} pixels at {} dpi: a PNG takes up to {:.0f} million",
                      pixels.width(), pixels.height(), dpi_, kMostPixels / 1e6));
    }
    QImage picture(pixels.toSize(), QImage::Format_RGB32);
    picture.fill(figure_.look.theme->surface);
    draw(picture, scale);
    const int dots_per_metre = qRound(dpi_ / 0.0254);
    picture.setDotsPerMeterX(dots_per_metre);
    picture.setDotsPerMeterY(dots_per_metre);
    return picture;
  }

  QByteArray png() {
    QBuffer buffer;
    if (!image().save(&buffer, "PNG")) {
      throw InputError("cannot encode the picture as PNG");
    }
    return buffer.data();
  }

  QByteArray svg() {
    QBuffer buffer;
    QSvgGenerator generator;
    generator.setOutputDevice(&buffer);
    generator.setResolution(pixels_per_inch_);
    generator.setSize(size_);
    generator.setViewBox(QRect({}, size_));
    generator.setTitle("Chart");
    generator.setDescription("Made by mulbench");
    draw(generator);
    // A reader who lacks the font would otherwise get one with serifs.
    const QByteArray family = "font-family=\"" + chart_font(1).family().toUtf8();
    return QByteArray(buffer.data()).replace(family + '"', family + ", sans-serif\"");
  }

  QByteArray pdf() {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setTitle(qt(figure_.spec.edits.title.value_or(figure_.data.title)).simplified());
    writer.setCreator("mulbench");
    writer.setResolution(pixels_per_inch_);
    writer.setPageSize(
        QPageSize(size_ * (1.0 * kPointsPerInch / pixels_per_inch_), {}, QPageSize::ExactMatch));
    writer.setPageMargins({});
    draw(writer);
    return buffer.data();
  }

 private:
  void draw(QPaintDevice& device, double scale = 1) {
    if (!paint(figure_, device, size_, scale)) {
      throw InputError(
          fmt::format("cannot draw a picture of {} by {} points", size_.width(), size_.height()));
    }
  }

  int dpi_;
  ChartFigure figure_;
  int pixels_per_inch_ = kPointsPerInch;
  QSize size_;
};

}  // namespace

QImage chart_image(const ChartData& data, const ChartSpec& spec, const PictureOptions& options) {
  return Picture(data, spec, options).image();
}

void export_chart(const ChartData& data, const ChartSpec& spec, const PictureOptions& options,
                  const std::filesystem::path& file) {
  const QString extension = qt(file.extension().string()).toLower();
  if (extension == ".tikz" || extension == ".pgf") {
    const bool is_wide = options.size == PictureSize::DoubleColumn;
    const ChartFigure figure(data, spec,
                             {options.grey ? &grey_theme() : &light_theme(), Medium::Column, options.notes});
    write_file(file, to_pgfplots(figure, is_wide ? kDoubleColumnPixels : kSingleColumnPixels, is_wide));
    return;
  }
  Picture picture(data, spec, options);
  QByteArray bytes;
  if (extension == ".png") {
    bytes = picture.png();
  } else if (extension == ".svg") {
    bytes = picture.svg();
  } else if (extension == ".pdf") {
    bytes = picture.pdf();
  } else {
    throw InputError(
        fmt::format("{}: a picture's name must end in .png, .svg, .pdf or .tikz", file.string()));
  }
  write_file(file, {bytes.constData(), static_cast<size_t>(bytes.size())});
}

}  // namespace mulbench::ui
