// What the system_windows.cpp files share. Text is UTF-8 everywhere else, and UTF-16 only at these calls.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#ifndef NOMINMAX
#define NOMINMAX
#endif
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

namespace mulbench::windows {

std::wstring to_utf16(std::string_view text);
std::string to_utf8(std::wstring_view text);

// For the call that has just failed on this thread.
std::system_error last_error(const std::string& what);

// Empty if it is not set.
std::filesystem::path path_from_environment(const wchar_t* name);

struct HandleCloser {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, HandleCloser>;

struct Pipe {
  Handle reader;
  Handle writer;
};
Pipe new_pipe();

struct StandardHandles {
  HANDLE input;
  HANDLE output;
  HANDLE error;
};

// Its processes, and all that they start, end when it is destroyed or this process dies in any way.
class Job {
 public:
  Job();

  // False if the process has ended already.
  bool add(DWORD process_id) const;
  // arguments[0] is the program's path. It inherits the three handles and no others, and does not get Ctrl-C.
  [[nodiscard]] Handle start(const std::vector<std::string>& arguments,
                             const std::filesystem::path& directory, const StandardHandles& handles) const;
  // Returns when they have gone, so that their files can be deleted.
  void end_processes() const;

 private:
  Handle handle_;
};

// Waits for the end of the process.
DWORD exit_code_of(HANDLE process);

// A process that an exception ends has that exception's code for its own.
inline bool is_exception(DWORD exit_code) {
  return exit_code >= 0x80000000 && exit_code < 0xd0000000;
}

}  // namespace mulbench::windows
