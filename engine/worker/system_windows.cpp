// clang-format off
#include "engine/process/tool_windows.h"  // first, since the other Windows headers need <windows.h>
// clang-format on

#include <array>
#include <cstdlib>
#include <thread>

#include <fcntl.h>
#include <fmt/core.h>
#include <io.h>
#include <powrprof.h>
#include <psapi.h>
#include <winternl.h>

#include "engine/worker/system.h"

namespace mulbench::worker {
namespace {

namespace fs = std::filesystem;

constexpr const wchar_t* kIsWatched = L"MULBENCH_WORKER_IS_WATCHED";
constexpr DWORD kPollMilliseconds = 100;
constexpr ULONG kPipeIsConnected = 3;  // FILE_PIPE_CONNECTED_STATE, which only the driver kit defines
constexpr size_t kLongestPath = 32768;

HANDLE handle_of(int descriptor) {
  return reinterpret_cast<HANDLE>(_get_osfhandle(descriptor));
}

std::FILE* take(int descriptor, const char* mode, int replacement, DWORD standard_handle) {
  const int copy = _dup(descriptor);
  if (copy < 0 || _setmode(copy, _O_BINARY) < 0 || _dup2(replacement, descriptor) < 0) {
    throw std::runtime_error("standard input, output and error must be open");
  }
  SetHandleInformation(handle_of(copy), HANDLE_FLAG_INHERIT, 0);
  SetStdHandle(standard_handle, handle_of(descriptor));  // for a plugin that has another C library
  return _fdopen(copy, mode);
}

// The watched process cannot read the requests itself: some are in this one's buffer already.
void pass_on(std::string text, std::FILE* requests, const windows::Handle& pipe) {
  for (int letter = '\n'; letter != EOF; letter = std::getc(requests)) {
    text += static_cast<char>(letter);
    if (letter == '\n' || text.size() >= 1U << 16U) {
      DWORD written = 0;
      if (WriteFile(pipe.get(), text.data(), static_cast<DWORD>(text.size()), &written, nullptr) == 0) {
        return;
      }
      text.clear();
    }
  }
  if (DWORD written = 0; !text.empty()) {
    WriteFile(pipe.get(), text.data(), static_cast<DWORD>(text.size()), &written, nullptr);
  }
}

std::string registry_text(const wchar_t* key, const wchar_t* name) {
  std::array<wchar_t, 256> text{};
  DWORD bytes = sizeof text;
  if (RegGetValueW(HKEY_LOCAL_MACHINE, key, name, RRF_RT_REG_SZ, nullptr, text.data(), &bytes) != 0) {
    return "unknown";
  }
  const std::string padded = windows::to_utf8(text.data());
  return padded.substr(0, padded.find_last_not_of(' ') + 1);
}

// The nearest thing to a governor.
std::string power_plan() {
  GUID* plan = nullptr;
  if (PowerGetActiveScheme(nullptr, &plan) != ERROR_SUCCESS) {
    return "unknown";
  }
  std::array<wchar_t, 256> name{};
  DWORD bytes = sizeof name - sizeof(wchar_t);
  const DWORD status =
      PowerReadFriendlyName(nullptr, plan, nullptr, nullptr, reinterpret_cast<UCHAR*>(name.data()), &bytes);
  LocalFree(plan);
  return status == ERROR_SUCCESS ? windows::to_utf8(name.data()) : "unknown";
}

}  // namespace

ProtocolStreams take_standard_streams() {
  // A crash or a missing DLL must not wait for a click on a dialog.
  SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX | SEM_NOOPENFILEERRORBOX);
  // On a pipe it would be buffered, and a plugin's last words lost.
  std::setvbuf(stderr, nullptr, _IONBF, 0);
  return {take(0, "rb", _open("NUL", _O_RDONLY | _O_NOINHERIT), STD_INPUT_HANDLE),
          take(1, "wb", 2, STD_OUTPUT_HANDLE)};
}

void follow_parent(std::FILE* replies) {
  SetConsoleCtrlHandler(nullptr, TRUE);
  std::thread([pipe = handle_of(_fileno(replies))] {
    FILE_PIPE_LOCAL_INFORMATION about{};
    IO_STATUS_BLOCK status{};
    // The question fails for a file or a console, which have no reader to lose.
    while (NtQueryInformationFile(pipe, &status, &about, sizeof about, FilePipeLocalInformation) == 0) {
      if (about.NamedPipeState != kPipeIsConnected) {
        TerminateProcess(GetCurrentProcess(), 1);
      }
      Sleep(kPollMilliseconds);
    }
  }).detach();
}

// There is no fork(), so the child starts from the top, gets the same first request and comes here too.
void continue_watched(const ProtocolStreams& streams, const std::string& first_request,
                      const std::function<void(bool crashed, int code)>& report) {
  if (!windows::path_from_environment(kIsWatched).empty()) {
    SetEnvironmentVariableW(kIsWatched, nullptr);
    return;
  }
  SetConsoleCtrlHandler(nullptr, TRUE);
  SetEnvironmentVariableW(kIsWatched, L"1");
  const windows::Job job;
  windows::Pipe requests = windows::new_pipe();
  const windows::Handle child =
      job.start({executable_path(nullptr).string()}, ".",
                {requests.reader.get(), handle_of(_fileno(streams.replies)), handle_of(2)});
  requests.reader.reset();
  std::thread(pass_on, first_request, streams.requests, std::move(requests.writer)).detach();
  const DWORD code = windows::exit_code_of(child.get());
  report(windows::is_exception(code), static_cast<int>(code));
  // Not exit(), which would wait for the stream that the other thread is reading.
  TerminateProcess(GetCurrentProcess(), 0);
}

int64_t machine_megabytes() {
  MEMORYSTATUSEX memory{.dwLength = sizeof memory};
  GlobalMemoryStatusEx(&memory);
  return static_cast<int64_t>(memory.ullTotalPhys >> 20U);
}

int64_t resident_megabytes() {
  PROCESS_MEMORY_COUNTERS memory{};
  GetProcessMemoryInfo(GetCurrentProcess(), &memory, sizeof memory);
  return static_cast<int64_t>(memory.WorkingSetSize >> 20U);
}

fs::path executable_path(const char* /*argv0*/) {
  std::wstring path(kLongestPath, 0);
  path.resize(GetModuleFileNameW(nullptr, path.data(), kLongestPath));
  return path;
}

fs::path user_data_directory() {
  return windows::path_from_environment(L"LOCALAPPDATA");
}

Machine this_machine() {
  Machine machine;
  std::array<wchar_t, 256> host{};
  if (DWORD size = host.size(); GetComputerNameExW(ComputerNameDnsHostname, host.data(), &size) != 0) {
    machine.host = windows::to_utf8(host.data());
  }
  machine.os =
      fmt::format("Windows build {} {}",
                  registry_text(LR"(SOFTWARE\Microsoft\Windows NT\CurrentVersion)", L"CurrentBuildNumber"),
                  windows::path_from_environment(L"PROCESSOR_ARCHITECTURE").string());
  machine.cpu = registry_text(LR"(HARDWARE\DESCRIPTION\System\CentralProcessor\0)", L"ProcessorNameString");
  machine.governor = power_plan();
  if (SYSTEM_POWER_STATUS power{}; GetSystemPowerStatus(&power) != 0 && power.ACLineStatus <= 1) {
    machine.power = power.ACLineStatus == 1 ? "mains" : "battery";
  }
  return machine;
}

void* load_symbol(const fs::path& library, const char* symbol) {
  const HMODULE handle = LoadLibraryW(fs::absolute(library).make_preferred().c_str());
  if (handle == nullptr) {
    throw windows::last_error("cannot load " + library.string() + ", or a DLL that it needs");
  }
  const FARPROC address = GetProcAddress(handle, symbol);
  if (address == nullptr) {
    throw std::runtime_error(library.string() + " has no entry point");
  }
  return reinterpret_cast<void*>(address);
}

int times_resumed() {
  return 0;  // a suspended process is not told
}

}  // namespace mulbench::worker
