#include <gmock/gmock.h>

#include <QApplication>
#include <QImage>
#include <QMouseEvent>
#include <QPainter>
#include <QSvgRenderer>
#include <QTextDocumentFragment>
#include <QToolTip>
#include <QXmlStreamReader>

#include "app/ui/chart/chart_view.h"
#include "app/ui/chart/lettering.h"
#include "app/ui/chart/picture.h"
#include "app/ui/window/window_graphics.h"
#include "engine/chart/grouping.h"
#include "engine/errors.h"
#include "tests/app/ui/printers.h"
#include "tests/support/run_tool.h"
#include "tests/support/temporary_directory.h"

namespace mulbench::ui {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

const ChartSpec kLines;
const ChartSpec kBars{.kind = ChartKind::Bars};

ChartPoint point_at(size_t index, double y, Origin origin = Origin::Simulated,
                    const std::string& source = "run 1") {
  return {.x = 64.0 * static_cast<double>(index + 1),
          .x_index = index,
          .y = y,
          .origin = origin,
          .source = source};
}

ChartData sample_chart() {
  return {
      .title = "Squares & <cubes>",
      .subtitle = "atmega128",
      .x_label = "Bits",
      .y_label = "Cycles",
      .unit = "cycles",
      .x_values = {64, 128, 192},
      .series =
          {{"<b>ours</b>", SeriesKind::Ours, 0, 0, {point_at(0, 0), point_at(1, 1000), point_at(2, 2500)}},
           {"theirs", SeriesKind::Published, 0, 0, {point_at(1, 1004, Origin::Published, "Table 2")}},
           {"library", SeriesKind::Peer, 0, 0, {point_at(2, 4000, Origin::Imported, "a commit")}}},
      .notes = {"A. Author, A paper, 2009."}};
}

Marks place_marks(const ChartData& chart, const ChartSpec& spec) {
  return ChartFigure(chart, spec, {}).panels.front();
}

struct LaidOut : Sheet {
  LaidOut(const ChartData& chart, const ChartSpec& spec, QSize room = {480, 350})
      : Sheet(ChartFigure(chart, spec)) {
    lay_out(room);
  }

  const Scale& across() const { return panels.front()->x(); }
  const Scale& up() const { return panels.front()->y(); }
};

std::vector<SeriesStyle> styles_of(const ChartData& chart, const Look& look) {
  const ChartFigure figure(chart, kLines, look);
  std::vector<SeriesStyle> styles;
  while (styles.size() < chart.series.size()) {
    styles.push_back(style_of(figure, styles.size()));
  }
  return styles;
}

std::string hover_text(const ChartSpec& spec, size_t series, size_t mark) {
  ChartView view;
  view.resize(900, 500);
  view.show();
  view.show_chart(sample_chart(), spec, light_theme(), {});
  const QPoint at = view.box_of(view.panel().marks.by_series.at(series).at(mark)).center().toPoint();
  QMouseEvent move(QEvent::MouseMove, at, view.mapToGlobal(at), Qt::NoButton, {}, {});
  QApplication::sendEvent(&view, &move);
  return QTextDocumentFragment::fromHtml(QToolTip::text()).toPlainText().toStdString();
}

TEST(Hover, GivesValueOriginAndSourceAndKeepsMarkupAsText) {
  for (const ChartSpec& spec : {kLines, kBars}) {
    EXPECT_THAT(hover_text(spec, 0, 2), AllOf(HasSubstr("<b>ours</b>"), HasSubstr("2500 cycles, simulated"),
                                              HasSubstr("run 1"), Not(HasSubstr("library"))));
  }
}

TEST(Hover, DescribesBothMarkersWhereThePaperAgreesWithUs) {
  EXPECT_THAT(hover_text(kLines, 1, 0), AllOf(HasSubstr("1000 cycles, simulated"),
                                              HasSubstr("1004 cycles, published"), HasSubstr("Table 2")));
}

TEST(Marks, BarsAtOneValueDoNotOverlap) {
  const Marks marks = place_marks(sample_chart(), kBars);
  const double ours = marks.by_series[0][1].key;
  const double theirs = marks.by_series[1][0].key;
  EXPECT_GE(theirs - ours, marks.width);
  EXPECT_DOUBLE_EQ((ours + theirs) / 2, 1);
}

TEST(Scale, ALogScaleLeavesOutZeroAndSpansTheRest) {
  const ChartSpec spec{.log_scale = true};
  EXPECT_EQ(place_marks(sample_chart(), spec).by_series[0].size(), 2U);
  const LaidOut sheet(sample_chart(), spec);
  const Scale& scale = sheet.up();
  EXPECT_THAT(scale.low(), AllOf(testing::Gt(100), testing::Lt(1000)));
  EXPECT_GT(scale.high(), 4000);
  EXPECT_GE(scale.axis->tickVector().size(), 3);
}

TEST(Scale, AnySingleValueGetsARangeWithTicks) {
  for (const double value : {0.0, -3.0, 2e-9, 1.0, 7e15}) {
    for (const bool log : {false, true}) {
      const ChartData chart{.x_values = {64}, .series = {{.points = {point_at(0, value)}}}};
      const LaidOut sheet(chart, {.log_scale = log});
      const Scale& scale = sheet.up();
      EXPECT_LT(scale.low(), scale.high()) << value;
      EXPECT_EQ(scale.axis->tickVector().empty(), log && value <= 0) << value;
    }
  }
}

TEST(Scale, CrowdedNumbersAreThinnedButNamesAreSlanted) {
  ChartData numbers;
  ChartData names{.x_is_numeric = false};
  for (int64_t i = 1; i <= 16; ++i) {
    numbers.x_values.emplace_back(1000 * i);
    names.x_values.emplace_back("strategy-" + std::to_string(i));
  }
  EXPECT_LE(LaidOut(numbers, kLines).across().axis->tickVector().size(), 8);
  EXPECT_EQ(LaidOut(names, kBars).across().axis->tickVector().size(), 16);
  EXPECT_NE(LaidOut(names, kBars).across().axis->tickLabelRotation(), 0);
}

TEST(Scale, TicksStayInRangeAndTheirLabelsApart) {
  ChartData chart = sample_chart();
  for (int number = 0; number < 60; ++number) {
    chart.series[0].points[0].x = chart.series[0].points[0].y = 1000 * std::pow(1.3, number);
    const LaidOut sheet(chart, {.kind = ChartKind::Scatter, .log_scale = number % 2 == 1}, {200, 0});
    const QCPAxis& axis = *sheet.across().axis;
    double free_from = 0;
    for (int tick = 0; tick < axis.tickVector().size(); ++tick) {
      const double reach =
          QFontMetricsF(axis.tickLabelFont()).horizontalAdvance(axis.tickVectorLabels()[tick]) / 2;
      EXPECT_GT(axis.coordToPixel(axis.tickVector()[tick]) - reach, free_from) << number;
      free_from = axis.coordToPixel(axis.tickVector()[tick]) + reach;
    }
    EXPECT_GE(sheet.up().axis->tickVector().size(), 2) << number;
    EXPECT_THAT(free_from, AllOf(testing::Gt(0), testing::Lt(200))) << number;
    EXPECT_THAT(sheet.up().axis->tickVector(), testing::Each(testing::Le(sheet.up().high())));
  }
}

TEST(Scale, DoublingValuesAreSpreadEvenly) {
  EXPECT_TRUE(LaidOut({.x_values = {1, 2, 4, 8, 16}}, kLines).across().is_logarithmic());
  EXPECT_FALSE(LaidOut({.x_values = {64, 128, 160, 256, 320}}, kLines).across().is_logarithmic());
}

TEST(SeriesStyle, PublishedMarkersAreHollowRingsInOurColour) {
  for (size_t colour = 0; colour < 10; ++colour) {
    const ChartData chart{.series = {{.colour = colour}, {.kind = SeriesKind::Published, .colour = colour}}};
    const SeriesStyle ours = styles_of(chart, {&dark_theme()}).at(0);
    const SeriesStyle theirs = styles_of(chart, {&dark_theme()}).at(1);
    EXPECT_EQ(theirs.marker.pen().color(), ours.marker.brush().color());
    EXPECT_EQ(theirs.marker.brush().style(), Qt::NoBrush);
    EXPECT_EQ(theirs.bar_fill.style(), Qt::NoBrush);
    EXPECT_TRUE(theirs.marker.customPath().boundingRect().contains(ours.marker.customPath().boundingRect()));
  }
}

TEST(SeriesStyle, APictureTellsTwelveSeriesApartWithoutColour) {
  ChartData chart;
  for (size_t colour = 0; colour < 12; ++colour) {
    chart.series.push_back({.colour = colour});
  }
  const std::vector<SeriesStyle> styles = styles_of(chart, {.medium = Medium::Picture});
  for (size_t one = 0; one < styles.size(); ++one) {
    for (size_t other = 0; other < one; ++other) {
      EXPECT_NE(std::pair(styles[one].hatch.strokes, styles[one].hatch.gap),
                std::pair(styles[other].hatch.strokes, styles[other].hatch.gap));
      EXPECT_NE(styles[one].hatch.tikz_pattern, styles[other].hatch.tikz_pattern);
      EXPECT_FALSE(styles[one].marker.customPath() == styles[other].marker.customPath())
          << one << ' ' << other;
    }
  }
}

TEST(Marks, StackedPartsStartWhereTheLastShownOneEnds) {
  ChartData chart{.x_is_numeric = false, .x_values = {"one"}};
  for (const double part : {3, 4, 5}) {
    chart.series.push_back({.points = {point_at(0, part)}, .hidden = part == 4});
  }
  const Mark last = place_marks(chart, {.kind = ChartKind::Stacked, .log_scale = true}).by_series.at(2).at(0);
  EXPECT_EQ(last.base, 3);
  EXPECT_EQ(last.value, 8);
}

TEST(Zoom, AcrossRefitsTheValuesAndNamesBarsByTheirNumbers) {
  const LaidOut lines(sample_chart(), {.x_range = Interval{100, 150}});
  EXPECT_EQ(lines.across().low(), 100);
  EXPECT_LT(lines.up().high(), 1100);
  const LaidOut bars(sample_chart(), {.kind = ChartKind::Bars, .x_range = Interval{128, 192}});
  EXPECT_THAT(bars.across().axis->tickVectorLabels(), testing::ElementsAre("128", "192"));
  const QRectF area = bars.panels.front()->area();
  EXPECT_EQ(bars.across().zoom_between(area.left(), area.right()), (Interval{128, 192}));
}

TEST(Zoom, NamesAGroupOfBarsThatIsPartlyInView) {
  const LaidOut bars(sample_chart(), {.kind = ChartKind::Bars, .x_range = Interval{64, 90}});
  EXPECT_THAT(bars.across().axis->tickVectorLabels(), testing::ElementsAre("64", "128"));
}

TEST(Zoom, ShowsNoBarInARangeBeyondTheData) {
  for (const Interval range : {Interval{1, 9}, {5000, 6000}}) {
    const LaidOut bars(sample_chart(), {.kind = ChartKind::Bars, .x_range = range});
    EXPECT_THAT(bars.across().axis->tickVectorLabels(), testing::IsEmpty());
    for (const Mark& mark : bars.panels.front()->marks.all()) {
      EXPECT_FALSE(bars.across().shows(mark.key)) << range.low;
    }
  }
}

TEST(Zoom, CutsAParetoFrontOffAndNeverMovesItToTheEdge) {
  ChartData chart = sample_chart();
  chart.fronts = {{{10, HUGE_VAL}, {10, 50}, {20, 50}, {20, 30}, {HUGE_VAL, 30}}};
  const auto front_within = [&](Interval across, Interval up) {
    const LaidOut sheet(chart, {.kind = ChartKind::Scatter, .x_range = across, .y_range = up});
    const QCPGraph& front = *sheet.graph(static_cast<int>(sheet.keys.size()));
    EXPECT_EQ(front.name(), "Pareto front");
    Curve drawn;
    for (const QCPGraphData& point : *front.data()) {
      drawn.emplace_back(point.key, point.value);
    }
    return drawn;
  };
  EXPECT_EQ(front_within({15, 25}, {10, 40}), (Curve{{20, 40}, {20, 30}, {25, 30}}));
  EXPECT_EQ(front_within({15, 25}, {10, 20}), Curve{});
}

TEST(SeriesStyle, APeersBarIsHatchedLikeNoneOfOurs) {
  const ChartData chart{.series = {{.colour = 0}, {.colour = 1}, {.kind = SeriesKind::Peer}}};
  const std::vector<SeriesStyle> styles = styles_of(chart, {.medium = Medium::Column, .grey = true});
  EXPECT_THAT(styles[2].hatch.strokes, Not(testing::AnyOf(styles[0].hatch.strokes, styles[1].hatch.strokes)));
}

TEST(Zoom, AnyRangeGivesAScaleWithAWidth) {
  for (const Interval range :
       {Interval{0, 0}, {5, 5}, {-9, -1}, {-1, 7}, {1e15, 1e15 + 1}, {-1e308, 1e308}}) {
    for (const ChartKind kind : {ChartKind::Lines, ChartKind::Bars, ChartKind::HeatMap, ChartKind::Scatter}) {
      for (const bool log : {false, true}) {
        const LaidOut sheet(sample_chart(),
                            {.kind = kind, .log_scale = log, .x_range = range, .y_range = range});
        EXPECT_FALSE(chart_image(sample_chart(),
                                 {.kind = kind, .log_scale = log, .x_range = range, .y_range = range},
                                 {.dpi = 36})
                         .isNull());
        EXPECT_TRUE(std::isfinite(
            sheet.panels.front()->pixel_at(sheet.across().high(), sheet.up().high()).manhattanLength()))
            << range.low;
      }
    }
  }
}

double luminance(const QColor& colour) {
  const auto linear = [](double c) { return c <= 0.04045 ? c / 12.92 : std::pow((c + 0.055) / 1.055, 2.4); };
  return 0.2126 * linear(colour.redF()) + 0.7152 * linear(colour.greenF()) + 0.0722 * linear(colour.blueF());
}

double contrast(const QColor& a, const QColor& b) {
  const double ratio = (luminance(a) + 0.05) / (luminance(b) + 0.05);
  return std::max(ratio, 1 / ratio);
}

TEST(Theme, MeetsTheContrastThatWcagAsksOfTextAndGraphics) {
  for (const Theme& theme : {light_theme(), dark_theme()}) {
    for (const QColor& colour : theme.series) {
      EXPECT_GE(contrast(colour, theme.surface), 3) << colour.name().toStdString();
    }
    EXPECT_GE(contrast(theme.muted, theme.window), 4.5);
    EXPECT_GE(contrast(theme.on_accent, theme.accent), 4.5);
    EXPECT_GE(contrast(theme.danger, theme.danger_surface), 4.5);
  }
}

class PictureTest : public testing::Test {
 protected:
  std::string save(const std::string& name, const ChartSpec& spec = {}, const PictureOptions& options = {}) {
    window_graphics().export_chart(chart_, spec, options, folder_ / name);
    return test::read_file(folder_ / name);
  }

  ChartData chart_ = sample_chart();
  test::TemporaryDirectory folder_;
};

// All the words of the picture. Each line must lie inside it.
std::string words_of(const std::string& svg) {
  const QByteArray bytes = QByteArray::fromStdString(svg);
  const QRectF page = QSvgRenderer(bytes).viewBoxF();
  QStringList lines;
  QXmlStreamReader reader(bytes);
  while (!reader.atEnd()) {
    if (reader.readNext() == QXmlStreamReader::StartElement && reader.name() == u"text") {
      const QXmlStreamAttributes at = reader.attributes();
      lines << reader.readElementText();
      const QFontMetricsF font(chart_font(at.value("font-size").toInt()));
      EXPECT_LE(at.value("x").toDouble() + font.horizontalAdvance(lines.last()), page.right());
      EXPECT_LE(at.value("y").toDouble() + font.descent(), page.bottom());
    }
  }
  EXPECT_FALSE(reader.hasError()) << reader.errorString().toStdString();
  return lines.join(' ').toStdString();
}

TEST_F(PictureTest, SvgHoldsEveryCaptionAsText) {
  EXPECT_THAT(words_of(save("chart.svg")),
              AllOf(HasSubstr("Squares & <cubes>"), HasSubstr("atmega128"), HasSubstr("<b>ours</b>"),
                    HasSubstr("Cycles"), HasSubstr("192"), HasSubstr("A. Author, A paper, 2009.")));
}

TEST_F(PictureTest, LongNotesAndLegendsAreWrappedAndNeverCut) {
  std::string note;
  for (size_t i = 0; i < 60; ++i) {
    note += "citation" + std::to_string(i) + ' ';
    chart_.series.push_back(
        {"a rather long label " + std::to_string(i), SeriesKind::Ours, i, 0, {point_at(0, 5)}});
  }
  chart_.notes = {note + "end"};
  EXPECT_THAT(words_of(save("chart.svg", kLines, {.width = 400, .height = 300})),
              AllOf(HasSubstr(chart_.notes.front()), HasSubstr("a rather long label 59")));
}

TEST_F(PictureTest, ALogChartSaysThatItLeftOutZero) {
  EXPECT_THAT(words_of(save("chart.svg", {.log_scale = true})),
              HasSubstr("Not shown on a log scale: 1 value of zero or less."));
}

TEST_F(PictureTest, ALongSlantedLabelStaysInsideThePicture) {
  chart_.x_is_numeric = false;
  chart_.x_values = {"an uncommonly long name for a strategy of any kind", "b", "c"};
  const QImage image = QImage::fromData(QByteArray::fromStdString(
      save("chart.png", {.kind = ChartKind::Bars, .log_scale = true}, {.width = 600})));
  ASSERT_FALSE(image.isNull());
  for (int y = 0; y < image.height(); ++y) {
    ASSERT_EQ(image.pixelColor(14, y), light_theme().surface) << y;
  }
}

TEST_F(PictureTest, PngHasTwoPixelsForEachPointAndTheThemesColours) {
  const QImage image = QImage::fromData(QByteArray::fromStdString(save("chart.PNG", kBars, {.dark = true})));
  ASSERT_EQ(image.size(), QSize(2000, 1240));
  EXPECT_EQ(image.pixelColor(0, 0), dark_theme().surface);
  int bar_pixels = 0;
  for (int x = 0; x < image.width(); ++x) {
    bar_pixels += image.pixel(x, 1000) == dark_theme().series[0].rgb() ? 1 : 0;
  }
  EXPECT_GT(bar_pixels, 100);
}

TEST_F(PictureTest, PdfIsOnePageWithSearchableText) {
  chart_.series[0].points[1].confidence = {900, 1100};
  EXPECT_THAT(save("chart.pdf"), AllOf(StartsWith("%PDF-"), HasSubstr("/Count 1"), HasSubstr("/ToUnicode"),
                                       HasSubstr("/MediaBox [0 0 1000.000000 620.000000]")));
  const std::string file = (folder_ / "chart.pdf").string();
  EXPECT_THAT(test::run_tool({"pdftotext", file, "-"}), HasSubstr(chart_.y_label));
  EXPECT_THAT(test::run_tool({"pdftoppm", "-r", "10", file, folder_ / "page"}),
              testing::Not(HasSubstr("Syntax Error")));
}

TEST_F(PictureTest, ColumnsHaveTheirTrueWidthAndTypeOfSevenToNinePoints) {
  for (const auto& [size, inches] :
       {std::pair{PictureSize::SingleColumn, 3.5}, {PictureSize::DoubleColumn, 7.16}}) {
    QXmlStreamReader reader(QByteArray::fromStdString(save("chart.svg", kLines, {.size = size})));
    reader.readNextStartElement();
    EXPECT_NEAR(reader.attributes().value("width").chopped(2).toDouble(), inches * 25.4, 0.1);
    const double points_per_unit =
        inches * 72 / reader.attributes().value("viewBox").split(' ').at(2).toDouble();
    std::vector<double> sizes;
    while (!reader.atEnd()) {
      if (reader.readNext() == QXmlStreamReader::StartElement && reader.name() == u"text") {
        sizes.push_back(reader.attributes().value("font-size").toDouble() * points_per_unit);
      }
    }
    EXPECT_THAT(sizes, AllOf(Not(testing::IsEmpty()), testing::Each(testing::DoubleNear(8, 1))));
    EXPECT_NEAR(chart_image(chart_, kLines, {.dpi = 300, .size = size}).width(), inches * 300, 1);
  }
  EXPECT_THAT(save("chart.pdf", kLines, {.size = PictureSize::SingleColumn}),
              HasSubstr("/MediaBox [0 0 252.0"));
  EXPECT_THROW(chart_image(chart_, kLines, {.dpi = 2400}), InputError);
}

TEST_F(PictureTest, GreyHasNoColourInAnyKindOfChart) {
  for (const ChartKind kind : {ChartKind::Lines, ChartKind::Bars, ChartKind::Stacked, ChartKind::HeatMap}) {
    EXPECT_TRUE(chart_image(chart_, {.kind = kind}, {.dpi = 72, .grey = true}).allGray());
    EXPECT_FALSE(chart_image(chart_, {.kind = kind}, {.dpi = 72}).allGray());
  }
}

TEST_F(PictureTest, AZoomedSvgStaysInsideItsPlot) {
  chart_.series.resize(1);
  chart_.series[0].points[1].confidence = chart_.series[0].points[2].confidence = {500, 3000};
  for (const ChartKind kind : {ChartKind::Lines, ChartKind::Bars}) {
    const ChartSpec spec{.kind = kind, .x_range = Interval{120, 170}, .y_range = Interval{900, 1200}};
    QImage image(1000, 620, QImage::Format_RGB32);
    QPainter painter(&image);
    QSvgRenderer(QByteArray::fromStdString(save("chart.svg", spec))).render(&painter);
    EXPECT_TRUE(image.copy(0, 0, 1000, 10).allGray());
    EXPECT_TRUE(image.copy(0, 612, 1000, 8).allGray());
    EXPECT_TRUE(image.copy(0, 0, 8, 620).allGray());
    EXPECT_FALSE(image.copy(100, 100, 700, 400).allGray());
  }
}

TEST_F(PictureTest, ThinningKeepsASingleSpikeAmongManyPoints) {
  chart_.series.resize(1);
  chart_.series[0].points.clear();
  chart_.x_values.clear();
  for (size_t i = 0; i < 20'000; ++i) {
    chart_.x_values.emplace_back(static_cast<int64_t>(64 * (i + 1)));
    chart_.series[0].points.push_back(point_at(i, i == 7777 ? 100 : 1));
  }
  EXPECT_LT(save("chart.svg").size(), 100'000U);
  const QImage strip = chart_image(chart_, kLines, {.dpi = 72}).copy(100, 150, 700, 1);
  EXPECT_GT(strip.convertToFormat(QImage::Format_Indexed8).colorTable().removeIf([](QRgb pixel) {
    return qBlue(pixel) > qRed(pixel) + 30;
  }),
            0);
}

TEST_F(PictureTest, AHiddenSeriesIsNotInTheLegend) {
  chart_.series[2].hidden = true;
  EXPECT_THAT(words_of(save("chart.svg")), AllOf(HasSubstr("theirs"), Not(HasSubstr("library"))));
}

TEST_F(PictureTest, TheUsersWordsReplaceOurs) {
  const ChartSpec spec{.edits = {.title = "Mine", .x_label = "Across", .y_label = "Up", .caption = "Below"}};
  EXPECT_THAT(words_of(save("chart.svg", spec, {.size = PictureSize::SingleColumn})),
              AllOf(HasSubstr("Mine"), HasSubstr("Across"), HasSubstr("Up"), HasSubstr("Below"),
                    Not(HasSubstr("Bits"))));
  EXPECT_THAT(words_of(save("chart.svg", {.edits = {.legend = "none"}})), Not(HasSubstr("library")));
}

TEST(Legend, GoesWhereItIsAskedTo) {
  const auto drawn = [](const char* place) {
    const LaidOut sheet(sample_chart(), {.edits = {.legend = place}}, {900, 500});
    return std::pair(QRectF(sheet.keys.at(0)->outerRect()), sheet.panels.at(0)->area());
  };
  EXPECT_GT(drawn("right").first.left(), drawn("right").second.right());
  EXPECT_GT(drawn("below").first.top(), drawn("below").second.bottom());
  const auto [key, plot] = drawn("bottom-left");
  EXPECT_TRUE(plot.adjusted(0, plot.height() / 2, -plot.width() / 2, 0).contains(key));
}

TEST_F(PictureTest, BarsShowTheirValuesAndACutOneAlwaysDoes) {
  chart_.series[0].points[2].y = 2345;
  EXPECT_THAT(words_of(save("chart.svg", kBars)), HasSubstr("2,345"));
  ChartSpec spec{.kind = ChartKind::Bars, .edits = {.bar_values = false}};
  EXPECT_THAT(words_of(save("chart.svg", spec)), Not(HasSubstr("2,345")));
  spec.y_range = {0, 2000};
  EXPECT_THAT(words_of(save("chart.svg", spec)), HasSubstr("2,345 ▶"));
}

TEST(SeriesStyle, TunedIsPlainAndAUsersStyleWins) {
  ChartData chart{
      .series = {{.colour = 0},
                 {.colour = kTunedColour},
                 {.colour = 1, .style = {.colour = "#102030", .marker = "circle", .line = "solid"}}}};
  const std::vector<SeriesStyle> styles = styles_of(chart, {.medium = Medium::Column});
  EXPECT_NE(styles[0].line.style(), Qt::SolidLine);
  EXPECT_EQ(styles[1].line.style(), Qt::SolidLine);
  EXPECT_EQ(styles[1].hatch.strokes, "");
  EXPECT_EQ(styles[2].line.style(), Qt::SolidLine);
  EXPECT_EQ(styles[2].line.color(), QColor(0x102030));
  EXPECT_TRUE(styles[2].marker.customPath() == styles[0].marker.customPath());
}

TEST_F(PictureTest, PgfplotsHasTheDataAndKeepsTextAsText) {
  chart_.series[0].label = "50% \\input{x} #1";
  EXPECT_THAT(
      save("chart.tikz", {.edits = {.caption = "A & B"}}),
      AllOf(HasSubstr("(64,0) (128,1000) (192,2500)"), HasSubstr(R"(\caption{A \& B A. Author)"),
            HasSubstr(R"(\addlegendentry{50\% \textbackslash{}input)"), Not(HasSubstr("\\input{x}"))));
  chart_.series[0].points.resize(4000, point_at(2, 1));
  EXPECT_THROW(save("chart.tikz"), InputError);
}

TEST_F(PictureTest, AFailureLeavesTheFileThatWasThere) {
  folder_.write("chart.png", "precious");
  folder_.write("chart.gif", "precious");
  EXPECT_THROW(save("chart.png", kLines, {.width = 1'000'000}), InputError);
  EXPECT_THROW(save("chart.gif"), InputError);
  EXPECT_THROW(save("missing/chart.svg"), InputError);
  EXPECT_EQ(test::read_file(folder_ / "chart.png"), "precious");
  EXPECT_EQ(test::read_file(folder_ / "chart.gif"), "precious");
}

}  // namespace
}  // namespace mulbench::ui
