#include "app/commands/progress_bar.h"

#include <fmt/core.h>

#include "app/system/system.h"

namespace mulbench {
namespace {

constexpr int64_t kWidth = 30;
constexpr std::chrono::milliseconds kRedrawInterval{50};
constexpr std::chrono::seconds kRemarkInterval{10};
constexpr const char* kClearLine = "\r\033[K";

}  // namespace

ProgressBar::ProgressBar(int64_t done, int64_t total)
    : done_at_start_(done), done_(done), total_(total), visible_(is_terminal(stderr) && done < total) {
  draw();
}

ProgressBar::~ProgressBar() {
  if (visible_) {
    std::fputs(kClearLine, stderr);
  }
}

void ProgressBar::advance() {
  ++done_;
  remark_.clear();
  if (Clock::now() - drawn_ >= kRedrawInterval) {
    draw();
  }
}

void ProgressBar::remark(const std::string& text) {
  remark_ = text;
  if (!visible_ && Clock::now() - drawn_ >= kRemarkInterval) {
    drawn_ = Clock::now();
    fmt::print(stderr, "{}\n", text);
  }
  draw();
}

void ProgressBar::draw() {
  if (!visible_) {
    return;
  }
  drawn_ = Clock::now();
  if (!remark_.empty()) {
    // A line that wraps cannot be cleared.
    fmt::print(stderr, "{}{}/{} points, {:.60}", kClearLine, done_, total_, remark_);
    return;
  }
  const double seconds = std::chrono::duration<double>(drawn_ - started_).count();
  std::string estimate;
  if (seconds >= 1 && done_ > done_at_start_) {
    const double each = seconds / static_cast<double>(done_ - done_at_start_);
    estimate = fmt::format(", about {:.0f} s left", each * static_cast<double>(total_ - done_));
  }
  fmt::print(stderr, "{}[{:<{}}] {}/{} points{}", kClearLine, std::string(kWidth * done_ / total_, '#'),
             kWidth, done_, total_, estimate);
}

}  // namespace mulbench
