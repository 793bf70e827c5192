// All that the application needs from the operating system beyond Qt.
#pragma once

#include <cstdio>
#include <stop_token>
#include <string>
#include <thread>

class QProcess;

namespace mulbench {

// Call first. From then on the standard streams carry UTF-8, byte for byte.
void prepare_standard_streams();

bool is_terminal(std::FILE* stream);
bool has_display();
// A Qt platform that has fonts and needs no display.
const char* platform_for_pictures();

// `exit_code` is what QProcess gives for a process that crashed, here or on a launcher's machine.
std::string describe_crash(int exit_code);
// Whether such a crash is usually the doing of another process.
bool was_killed(int exit_code);

// Ctrl-C and `timeout` signal the whole process group. A child that died of it would fail its point for good.
void shield_from_interrupts(QProcess& process);

// While it lives, Ctrl-C and a request to terminate ask for a stop, and do not end the process.
class InterruptWatcher {
 public:
  InterruptWatcher();
  ~InterruptWatcher();
  InterruptWatcher(const InterruptWatcher&) = delete;
  InterruptWatcher& operator=(const InterruptWatcher&) = delete;

  [[nodiscard]] std::stop_token token() const { return stop_.get_token(); }

 private:
  std::stop_source stop_;
  std::jthread thread_;
};

}  // namespace mulbench
