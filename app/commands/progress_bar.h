#pragma once

#include <chrono>
#include <cstdint>
#include <string>

namespace mulbench {

// Draws on standard error if that is a terminal, and clears its line when it goes.
class ProgressBar {
 public:
  ProgressBar(int64_t done, int64_t total);
  ~ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;

  void advance();
  // What a slow point is doing. Without a terminal it is printed as a line, now and then.
  void remark(const std::string& text);

 private:
  using Clock = std::chrono::steady_clock;

  void draw();

  int64_t done_at_start_;
  int64_t done_;
  int64_t total_;
  bool visible_;
  std::string remark_;
  Clock::time_point started_ = Clock::now();
  Clock::time_point drawn_;
};

}  // namespace mulbench
