// A panel's marks as the plots and nodes of a pgfplots axis.
#pragma once

#include "app/ui/chart/frame.h"
#include "app/ui/chart/plot.h"

namespace mulbench::ui {

inline constexpr double kPointsPerPixel = 2.0 / 3;

// A line break stays one.
std::string tex_of(const QString& text);
// For the axis named x or y.
std::string tick_options(char name, const Scale& scale);

class PgfPlot : public Plot {
 public:
  // Begins another panel. The frame must last while marks are added.
  void start(const Frame& frame);
  [[nodiscard]] std::string plots() const;
  [[nodiscard]] const std::string& options() const { return options_; }
  [[nodiscard]] double room_for_key() const { return options_.empty() ? 0 : 70; }
  // The colours and markers of all the panels.
  [[nodiscard]] std::string definitions() const;
  // The options of a legend's image.
  std::string sample(Sample sample, const SeriesStyle& style);

  void line(const Curve& curve, const QPen& pen, const std::string& name) override;
  void markers(const Curve& points, const SeriesStyle& style, const std::string& name) override;
  void band(const Curve& low, const Curve& high, const QColor& colour) override;
  void bars(std::span<const Bar> bars, double width, const SeriesStyle& style,
            const std::string& name) override;
  void whiskers(std::span<const Whisker> whiskers, const QColor& colour) override;
  void cells(std::span<const HeatCell> cells, const Scale& shades, std::span<const QRgb> colours) override;
  void label(const Label& label) override;

 private:
  std::string colour_name(const QColor& colour);
  std::string pen_options(const QPen& pen);
  std::string fill_options(const QBrush& brush);
  std::string marker_options(const SeriesStyle& style);
  std::string bar_options(const SeriesStyle& style);
  [[nodiscard]] std::string place(double x, double y) const;
  void add_plot(const std::string& options, const Curve& points, const std::string& name = {});

  const Frame* frame_ = nullptr;
  std::string plots_;
  std::string labels_;
  std::string options_;
  std::map<double, Interval> row_ends_;  // of stacked bars
  std::vector<QRgb> colours_;
  std::vector<std::string> markers_;
};

}  // namespace mulbench::ui
