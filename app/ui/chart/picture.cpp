#include "app/ui/chart/picture.h"

#include <algorithm>

#include <fmt/core.h>

#include <QBuffer>
#include <QImage>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgGenerator>

#include "app/ui/chart/captions.h"
#include "app/ui/chart/lettering.h"
#include "app/ui/chart/plot.h"
#include "app/ui/text.h"
#include "engine/errors.h"
#include "engine/files.h"

namespace mulbench::ui {
namespace {

constexpr int kPointsPerInch = 72;
constexpr int kPixelsPerPoint = 2;
constexpr int kLeastWidth = 200;
// PDF readers stop at 200 inches.
constexpr int kLongestSide = 200 * kPointsPerInch;

class Picture {
 public:
  Picture(const ChartData& data, const ChartSpec& spec, const PictureOptions& options)
      : theme_(options.dark ? dark_theme() : light_theme()),
        captions_(data, spec, theme_),
        title_(qt(data.title).simplified()),
        size_(options.width, std::max(options.height, captions_.height_for(options.width))) {
    if (size_.width() < kLeastWidth || std::max(size_.width(), size_.height()) > kLongestSide) {
      throw InputError(fmt::format("cannot draw a picture of {} by {} points: a side takes {} to {}",
                                   size_.width(), size_.height(), kLeastWidth, kLongestSide));
    }
    plot_.set_chart(data, spec, theme_);
  }

  QByteArray png() {
    QImage image(size_ * kPixelsPerPoint, QImage::Format_RGB32);
    draw(image, kPixelsPerPoint);
    const int dots_per_metre = qRound(kPointsPerInch * kPixelsPerPoint / 0.0254);
    image.setDotsPerMeterX(dots_per_metre);
    image.setDotsPerMeterY(dots_per_metre);
    QBuffer buffer;
    if (!image.save(&buffer, "PNG")) {
      throw InputError("cannot encode the picture as PNG");
    }
    return buffer.data();
  }

  QByteArray svg() {
    QBuffer buffer;
    QSvgGenerator generator;
    generator.setOutputDevice(&buffer);
    generator.setResolution(kPointsPerInch);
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
    writer.setTitle(title_);
    writer.setCreator("mulbench");
    writer.setResolution(kPointsPerInch);
    writer.setPageSize(QPageSize(size_, {}, QPageSize::ExactMatch));
    writer.setPageMargins({});
    draw(writer);
    return buffer.data();
  }

 private:
  void draw(QPaintDevice& device, int scale = 1) {
    const bool drawn = plot_.print(device, captions_.plot_area(size_), [&](QPainter& painter) {
      painter.scale(scale, scale);
      painter.fillRect(QRect({}, size_), theme_.surface);
      captions_.paint(painter, size_);
    });
    if (!drawn) {
      throw InputError(
          fmt::format("cannot draw a picture of {} by {} points", size_.width(), size_.height()));
    }
  }

  const Theme& theme_;
  Captions captions_;
  QString title_;
  QSize size_;
  Plot plot_;
};

}  // namespace

QImage chart_image(const ChartData& data, const ChartSpec& spec, const PictureOptions& options) {
  return QImage::fromData(Picture(data, spec, options).png());
}

void export_chart(const ChartData& data, const ChartSpec& spec, const PictureOptions& options,
                  const std::filesystem::path& file) {
  Picture picture(data, spec, options);
  const QString extension = qt(file.extension().string()).toLower();
  QByteArray bytes;
  if (extension == ".png") {
    bytes = picture.png();
  } else if (extension == ".svg") {
    bytes = picture.svg();
  } else if (extension == ".pdf") {
    bytes = picture.pdf();
  } else {
    throw InputError(fmt::format("{}: a picture's name must end in .png, .svg or .pdf", file.string()));
  }
  write_file(file, {bytes.constData(), static_cast<size_t>(bytes.size())});
}

}  // namespace mulbench::ui
