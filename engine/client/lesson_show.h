// A chapter with its sides traced: all that the player and the slides draw from.
#pragma once

#include "engine/chart/chart_data.h"
#include "engine/client/worker_client.h"
#include "engine/lesson/playback.h"
#include "engine/lesson/protocol.h"
#include "engine/lesson/timeline.h"

namespace mulbench::lesson {

struct MeasuredChart {
  ChartToMeasure wanted;
  ChartData data = {};
  ChartSpec spec = {};
  std::string excuse = "Measuring…";  // shown in its place, and empty once there is a chart
};

struct Show {
  std::string title;  // the lesson's
  Chapter chapter;
  Selection selection;
  std::vector<Playback> sides = {};
  std::vector<Frame> frames = {};
  std::vector<MeasuredChart> charts = {};
  std::vector<Section> glossary = {};  // the lesson's

  [[nodiscard]] int last_frame() const { return static_cast<int>(frames.size()) - 1; }
  // The nearest key frame after `frame`, or before it for a direction of -1. `frame` if there is none.
  [[nodiscard]] int key_frame_from(int frame, int direction) const;
  // How long a reader needs for the words that are new in the frame.
  [[nodiscard]] double seconds_to_read(int frame) const;
};

// The number that a bar's text starts with, or 0.
double bar_length(const std::string& text);

// Throws as ask_trace() does. Bars that name no full length get one, the same on every side. The charts are
// not yet measured.
Show load_show(const Channel& study, const Outline& outline, const Selection& selection);

// The worker must outlive the channel, which throws as WorkerClient::ask() does.
Channel channel_to(WorkerClient& worker, const std::string& study, const std::stop_token& stop = {});

}  // namespace mulbench::lesson
