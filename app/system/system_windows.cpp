#include <atomic>

#include <fcntl.h>
#include <fmt/core.h>
#include <io.h>

#include <QProcess>

#include "app/system/system.h"
#include "app/system/windows_exception.h"
#include "engine/process/tool_windows.h"

namespace mulbench {
namespace {

// For a worker on a POSIX machine.
constexpr int kHangUp = 1;
constexpr int kKill = 9;
constexpr int kTerminate = 15;

std::atomic<bool> interrupted;  // a handler can reach nothing else

BOOL WINAPI note_interrupt(DWORD event) {
  const bool is_key = event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
  if (is_key) {
    interrupted = true;
  }
  return is_key ? TRUE : FALSE;
}

HANDLE handle_of(std::FILE* stream) {
  return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));
}

// The console belongs to the shell, and outlasts this process.
class Utf8Console {
 public:
  Utf8Console() { SetConsoleOutputCP(CP_UTF8); }
  ~Utf8Console() { SetConsoleOutputCP(earlier_); }
  Utf8Console(const Utf8Console&) = delete;
  Utf8Console& operator=(const Utf8Console&) = delete;

 private:
  UINT earlier_ = GetConsoleOutputCP();
};

}  // namespace

void prepare_standard_streams() {
  static const Utf8Console kConsole;
  for (std::FILE* stream : {stdin, stdout, stderr}) {
    DWORD mode = 0;
    if (GetConsoleMode(handle_of(stream), &mode) == 0) {
      _setmode(_fileno(stream), _O_BINARY);
    } else if (stream != stdin) {
      SetConsoleMode(handle_of(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
  }
}

// Not _isatty(), which takes NUL for a terminal.
bool is_terminal(std::FILE* stream) {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(stream), &mode) != 0;
}

bool has_display() {
  return true;
}

// The offscreen platform finds no fonts on Windows.
const char* platform_for_pictures() {
  return "windows";
}

std::string describe_crash(int exit_code) {
  return exit_code < 0 ? describe_windows_exception(exit_code) : fmt::format("signal {}", exit_code);
}

bool was_killed(int exit_code) {
  return exit_code == static_cast<int>(STATUS_CONTROL_C_EXIT) || exit_code == kKill ||
         exit_code == kTerminate || exit_code == kHangUp;
}

void shield_from_interrupts(QProcess& process) {
  process.setCreateProcessArgumentsModifier(
      [](QProcess::CreateProcessArguments* arguments) { arguments->flags |= CREATE_NEW_PROCESS_GROUP; });
  // The connection owns the job, so whatever a launcher starts goes with the QProcess, or with us.
  QObject::connect(&process, &QProcess::started, &process,
                   [&process, job = std::make_shared<windows::Job>()] {
                     job->add(static_cast<DWORD>(process.processId()));
                   });
}

InterruptWatcher::InterruptWatcher() {
  interrupted = false;
  SetConsoleCtrlHandler(note_interrupt, TRUE);
  thread_ = std::jthread([this](const std::stop_token& done) {
    while (!done.stop_requested() && !interrupted) {
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    stop_.request_stop();
  });
}

InterruptWatcher::~InterruptWatcher() {
  SetConsoleCtrlHandler(note_interrupt, FALSE);
}

}  // namespace mulbench
