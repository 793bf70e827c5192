#include <atomic>
#include <csignal>
#include <cstring>

#include <fmt/core.h>
#include <unistd.h>

#include <QProcess>

#include "app/system/system.h"
#include "app/system/windows_exception.h"

namespace mulbench {
namespace {

std::atomic<bool> interrupted;  // a signal handler can reach nothing else

void handle_interrupts(void (*handler)(int)) {
  std::signal(SIGINT, handler);
  std::signal(SIGTERM, handler);
}

}  // namespace

void prepare_standard_streams() {}

bool is_terminal(std::FILE* stream) {
  return isatty(fileno(stream)) == 1;
}

bool has_display() {
#ifdef __APPLE__
  return true;
#else
  return !qEnvironmentVariableIsEmpty("DISPLAY") || !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") ||
         !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
#endif
}

const char* platform_for_pictures() {
  return "offscreen";
}

std::string describe_crash(int exit_code) {
  if (exit_code < 0) {
    return describe_windows_exception(exit_code);
  }
  return fmt::format("signal {} ({})", exit_code, strsignal(exit_code));
}

bool was_killed(int exit_code) {
  return exit_code == SIGKILL || exit_code == SIGTERM || exit_code == SIGHUP;
}

void shield_from_interrupts(QProcess& process) {
  process.setChildProcessModifier([] { handle_interrupts(SIG_IGN); });
}

InterruptWatcher::InterruptWatcher() {
  interrupted = false;
  handle_interrupts([](int) { interrupted = true; });
  thread_ = std::jthread([this](const std::stop_token& done) {
    while (!done.stop_requested() && !interrupted) {
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    stop_.request_stop();
  });
}

InterruptWatcher::~InterruptWatcher() {
  handle_interrupts(SIG_DFL);
}

}  // namespace mulbench
