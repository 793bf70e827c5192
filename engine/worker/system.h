// All that the worker needs from the operating system.
#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <functional>
#include <string>

namespace mulbench::worker {

// Takes standard input and output for the protocol. From then on a plugin's prints go to standard error, and
// its reads find nothing.
struct ProtocolStreams {
  std::FILE* requests;
  std::FILE* replies;
};
ProtocolStreams take_standard_streams();

// Leaves Ctrl-C to the application, and ends this process, even inside a plugin that hangs, as soon as nobody
// reads the replies.
void follow_parent(std::FILE* replies);

// Goes on in a child process. This one waits, reports how the child ended, and exits. Call it before any
// thread starts, when only `first_request` has been read.
void continue_watched(const ProtocolStreams& streams, const std::string& first_request,
                      const std::function<void(bool crashed, int code)>& report);

// How often the process has gone on after being stopped, since the first call.
int times_resumed();

int64_t machine_megabytes();
int64_t resident_megabytes();

std::filesystem::path executable_path(const char* argv0);

// Empty if the user has no home.
std::filesystem::path user_data_directory();

struct Machine {
  std::string host = "unknown";
  std::string os = "unknown";
  std::string cpu = "unknown";
  std::string governor = "unknown";
  std::string power = "unknown";  // or mains, or battery
};
Machine this_machine();

// The library stays loaded. Throws std::runtime_error with the loader's reason.
void* load_symbol(const std::filesystem::path& library, const char* symbol);

}  // namespace mulbench::worker
