#include "app/ui/chart/picture.h"

#include <algorithm>

#include <fmt/core.h>

#include <QBuffer>
#include <QPdfWriter>
#include <QSvgGenerator>

#include "app/ui/chart/lettering.h"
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

const Theme& grey_theme() {
  static const Theme theme = [] {
    Theme grey = light_theme();
    grey.surface = 0xffffff;
    grey.grid = 0xe6e6e6;
    grey.text = 0x101010;
    grey.muted = 0x484848;
    grey.disabled = 0x9a9a9a;
    grey.peer = 0x606060;
    grey.series = {0x101010, 0x808080, 0x484848, 0x101010, 0x808080, 0x484848, 0x808080, 0x101010};
    return grey;
  }();
  return theme;
}

Look look_of(const PictureOptions& options) {
  return {options.grey ? &grey_theme() : (options.dark ? &dark_theme() : &light_theme()),
          options.size == PictureSize::Screen ? Medium::Picture : Medium::Column, options.notes,
          options.grey};
}

// Qt's SVG has no clipping, so what a zoom pushes outside the plots is painted over.
class Mask : public QCPLayerable {
 public:
  explicit Mask(Sheet& sheet) : QCPLayerable(&sheet, "main"), sheet_(sheet) {}

 private:
  void applyDefaultAntialiasingHint(QCPPainter* painter) const override { painter->setAntialiasing(false); }
  void draw(QCPPainter* painter) override {
    QPainterPath outside;
    outside.addRect(sheet_.viewport());
    std::ranges::for_each(sheet_.panels, [&](const Panel* panel) { outside.addRect(panel->area()); });
    painter->fillPath(outside, sheet_.figure.look.theme->surface);
  }

  Sheet& sheet_;
};

class Picture : public Sheet {
 public:
  Picture(const ChartData& chart, const ChartSpec& spec, const PictureOptions& options)
      : Sheet(ChartFigure(chart, spec, look_of(options))),
        pixels_per_inch_(options.size == PictureSize::Screen ? kPointsPerInch : kColumnPixelsPerInch) {
    const int column = options.size == PictureSize::SingleColumn ? kSingleColumnPixels : kDoubleColumnPixels;
    size_ = options.size == PictureSize::Screen ? QSize(options.width, options.height) : QSize(column, 0);
    const auto fits = [this] {
      return size_.width() >= kLeastWidth && std::max(size_.width(), size_.height()) <= kLongestSide;
    };
    size_ = fits() ? size_.expandedTo({0, lay_out(size_)}) : size_;
    if (!fits()) {
      throw InputError(fmt::format("cannot draw a picture of {} by {} points: a side takes {} to {}",
                                   size_.width(), size_.height(), kLeastWidth, kLongestSide));
    }
  }

  QImage image(int dpi) {
    const double scale = static_cast<double>(dpi) / pixels_per_inch_;
    const QSizeF pixels = QSizeF(size_) * scale;
    if (pixels.height() < 1 || pixels.width() * pixels.height() > kMostPixels) {
      throw InputError(
          fmt::format("cannot draw {:.0f} by {:.0f} pixels at {} dpi: a PNG takes up to {:.0f} million",
                      pixels.width(), pixels.height(), dpi, kMostPixels / 1e6));
    }
    QImage picture(pixels.toSize(), QImage::Format_RGB32);
    picture.fill(figure.look.theme->surface);
    paint_on(picture, scale);
    picture.setDotsPerMeterX(qRound(dpi / 0.0254));
    picture.setDotsPerMeterY(picture.dotsPerMeterX());
    return picture;
  }

  void write_svg(QBuffer& buffer) {
    QSvgGenerator generator;
    generator.setOutputDevice(&buffer);
    generator.setResolution(pixels_per_inch_);
    generator.setSize(size_);
    generator.setViewBox(viewport());
    generator.setTitle("Chart");
    generator.setDescription("Made by mulbench");
    Mask mask(*this);
    mask.setVisible(figure.zoom() != Zoom{});
    paint_on(generator);
    // A reader who lacks the font would otherwise get one with serifs.
    const QByteArray family = "font-family=\"" + chart_font(1).family().toUtf8();
    buffer.buffer().replace(family + '"', family + ", sans-serif\"");
  }

  void write_pdf(QBuffer& buffer) {
    QPdfWriter writer(&buffer);
    writer.setTitle(qt(figure.spec.edits.title.value_or(figure.data.title)).simplified());
    writer.setCreator("mulbench");
    writer.setResolution(pixels_per_inch_);
    writer.setPageSize(
        QPageSize(size_ * (1.0 * kPointsPerInch / pixels_per_inch_), {}, QPageSize::ExactMatch));
    writer.setPageMargins({});
    paint_on(writer);
  }

 private:
  void paint_on(QPaintDevice& device, double scale = 1) {
    QCPPainter painter;
    if (!painter.begin(&device)) {
      throw InputError(
          fmt::format("cannot draw a picture of {} by {} points", size_.width(), size_.height()));
    }
    painter.setModes(QCPPainter::pmVectorized | QCPPainter::pmNoCaching);
    painter.scale(scale, scale);
    toPainter(&painter, size_.width(), size_.height());
  }

  int pixels_per_inch_;
  QSize size_;
};

// A paper is white and has columns, and TeX's legend is wider than ours.
std::string pgfplots_of(const ChartData& data, ChartSpec spec, PictureOptions options) {
  const bool is_wide = options.size == PictureSize::DoubleColumn;
  options.size = is_wide ? PictureSize::DoubleColumn : PictureSize::SingleColumn;
  options.dark = false;
  spec.edits.legend = spec.edits.legend == "auto" ? "below" : spec.edits.legend;
  return to_pgfplots(Picture(data, spec, options), is_wide);
}

}  // namespace

QImage chart_image(const ChartData& data, const ChartSpec& spec, const PictureOptions& options) {
  return Picture(data, spec, options).image(options.dpi);
}

void export_chart(const ChartData& data, const ChartSpec& spec, const PictureOptions& options,
                  const std::filesystem::path& file) {
  const QString extension = qt(file.extension().string()).toLower();
  QBuffer buffer;
  buffer.open(QIODevice::WriteOnly);
  if (extension == ".tikz" || extension == ".pgf") {
    buffer.write(QByteArray::fromStdString(pgfplots_of(data, spec, options)));
  } else if (extension == ".svg") {
    Picture(data, spec, options).write_svg(buffer);
  } else if (extension == ".pdf") {
    Picture(data, spec, options).write_pdf(buffer);
  } else if (extension != ".png") {
    throw InputError(
        fmt::format("{}: a picture's name must end in .png, .svg, .pdf or .tikz", file.string()));
  } else if (!chart_image(data, spec, options).save(&buffer, "PNG")) {
    throw InputError("cannot encode the picture as PNG");
  }
  write_file(file, buffer.data().toStdString());
}

}  // namespace mulbench::ui
