#include "engine/process/tool_windows.h"

#include <algorithm>
#include <array>
#include <bit>
#include <random>
#include <thread>

#include <fmt/core.h>

#include "engine/tool.h"

namespace mulbench::windows {
namespace {

constexpr DWORD kPipeBytes = 1U << 16U;
constexpr int kMostMillisecondsToEnd = 5000;  // a process that is stuck in a driver cannot be ended

// A program splits its own command line. The C library's rule: backslashes are special only before a quote.
std::string quoted(const std::string& argument) {
  if (!argument.empty() && argument.find_first_of(" \t\n\v\"*?") == std::string::npos) {
    return argument;
  }
  std::string text = "\"";
  size_t backslashes = 0;
  for (const char letter : argument) {
    text.append(letter == '"' ? backslashes + 1 : 0, '\\') += letter;
    backslashes = letter == '\\' ? backslashes + 1 : 0;
  }
  return text.append(backslashes, '\\') + '"';
}

std::wstring command_line(std::vector<std::string> arguments) {
  std::ranges::replace(arguments.at(0), '/', '\\');  // cmd.exe would take a slash for an option
  std::string line;
  for (const std::string& argument : arguments) {
    line += (line.empty() ? "" : " ") + quoted(argument);
  }
  return to_utf16(line);
}

Handle inheritable_copy(HANDLE handle) {
  HANDLE copy = nullptr;
  if (DuplicateHandle(GetCurrentProcess(), handle, GetCurrentProcess(), &copy, 0, TRUE,
                      DUPLICATE_SAME_ACCESS) == 0) {
    throw last_error("cannot hand a stream to a process");
  }
  return Handle(copy);
}

}  // namespace

std::wstring to_utf16(std::string_view text) {
  std::wstring wide(text.size(), 0);
  const int size = static_cast<int>(text.size());
  wide.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size));
  return wide;
}

std::string to_utf8(std::wstring_view text) {
  std::string narrow(3 * text.size(), 0);
  narrow.resize(WideCharToMultiByte(CP_UTF8, 0, text.data(), static_cast<int>(text.size()), narrow.data(),
                                    static_cast<int>(narrow.size()), nullptr, nullptr));
  return narrow;
}

std::system_error last_error(const std::string& what) {
  return {static_cast<int>(GetLastError()), std::system_category(), what};
}

std::filesystem::path path_from_environment(const wchar_t* name) {
  std::wstring value(GetEnvironmentVariableW(name, nullptr, 0), 0);
  value.resize(GetEnvironmentVariableW(name, value.data(), static_cast<DWORD>(value.size())));
  return value;
}

Pipe new_pipe() {
  HANDLE reader = nullptr;
  HANDLE writer = nullptr;
  if (CreatePipe(&reader, &writer, nullptr, kPipeBytes) == 0) {
    throw last_error("cannot make a pipe");
  }
  return {Handle(reader), Handle(writer)};
}

Job::Job() : handle_(CreateJobObjectW(nullptr, nullptr)) {
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags =
      JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
  if (!handle_ || SetInformationJobObject(handle_.get(), JobObjectExtendedLimitInformation, &limits,
                                          sizeof limits) == 0) {
    throw last_error("cannot make a job object");
  }
}

bool Job::add(DWORD process_id) const {
  const Handle process(OpenProcess(PROCESS_SET_QUOTA | PROCESS_TERMINATE, FALSE, process_id));
  return process && AssignProcessToJobObject(handle_.get(), process.get()) != 0;
}

Handle Job::start(const std::vector<std::string>& arguments, const std::filesystem::path& directory,
                  const StandardHandles& handles) const {
  const std::array copies{inheritable_copy(handles.input), inheritable_copy(handles.output),
                          inheritable_copy(handles.error)};
  std::array inherited{copies[0].get(), copies[1].get(), copies[2].get()};
  SIZE_T list_bytes = 0;
  InitializeProcThreadAttributeList(nullptr, 1, 0, &list_bytes);
  std::vector<char> list(list_bytes);
  STARTUPINFOEXW setup{.StartupInfo = {.cb = sizeof setup,
                                       .dwFlags = STARTF_USESTDHANDLES,
                                       .hStdInput = inherited[0],
                                       .hStdOutput = inherited[1],
                                       .hStdError = inherited[2]},
                       .lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(list.data())};
  if (InitializeProcThreadAttributeList(setup.lpAttributeList, 1, 0, &list_bytes) == 0) {
    throw last_error("cannot start " + arguments.at(0));
  }
  const std::unique_ptr<_PROC_THREAD_ATTRIBUTE_LIST, decltype(&DeleteProcThreadAttributeList)> list_owner(
      setup.lpAttributeList, DeleteProcThreadAttributeList);

  // Suspended, so that it starts nothing before it is in the job.
  constexpr DWORD kFlags = EXTENDED_STARTUPINFO_PRESENT | CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP;
  std::wstring line = command_line(arguments);
  PROCESS_INFORMATION started{};
  if (UpdateProcThreadAttribute(setup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, inherited.data(),
                                sizeof inherited, nullptr, nullptr) == 0 ||
      CreateProcessW(to_utf16(arguments[0]).c_str(), line.data(), nullptr, nullptr, TRUE, kFlags, nullptr,
                     std::filesystem::absolute(directory).c_str(), &setup.StartupInfo, &started) == 0) {
    throw last_error("cannot start " + arguments[0]);
  }
  Handle process(started.hProcess);
  const Handle thread(started.hThread);
  if (AssignProcessToJobObject(handle_.get(), process.get()) == 0) {
    const std::system_error error = last_error("cannot keep hold of " + arguments[0]);
    TerminateProcess(process.get(), 1);
    throw error;
  }
  ResumeThread(thread.get());
  return process;
}

void Job::end_processes() const {
  TerminateJobObject(handle_.get(), 1);
  for (int waited = 0; waited < kMostMillisecondsToEnd; waited += 10) {
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION count{};
    QueryInformationJobObject(handle_.get(), JobObjectBasicAccountingInformation, &count, sizeof count,
                              nullptr);
    if (count.ActiveProcesses == 0) {
      return;
    }
    Sleep(10);
  }
}

DWORD exit_code_of(HANDLE process) {
  DWORD code = 0;
  WaitForSingleObject(process, INFINITE);
  GetExitCodeProcess(process, &code);
  return code;
}

}  // namespace mulbench::windows

namespace mulbench {
namespace {

namespace fs = std::filesystem;

constexpr DWORD kPollMilliseconds = 10;  // an unnamed pipe cannot be waited for with a limit

// Not a batch file: cmd.exe would read its arguments.
bool is_program(const fs::path& file) {
  std::error_code missing;
  return fs::is_regular_file(file, missing) && lstrcmpiW(file.extension().c_str(), L".exe") == 0;
}

}  // namespace

std::optional<fs::path> find_program(const std::string& name) {
  std::wstring folders = windows::path_from_environment(L"PATH").native() + L';';
  std::erase(folders, L'"');
  for (size_t start = 0, end = 0; (end = folders.find(L';', start)) != std::wstring::npos; start = end + 1) {
    const fs::path file = fs::path(folders.substr(start, end - start)) / (name + ".exe");
    if (end > start && is_program(file)) {
      return fs::absolute(file);
    }
  }
  return std::nullopt;
}

fs::path cache_directory() {
  const fs::path local = windows::path_from_environment(L"LOCALAPPDATA");
  return (local.empty() ? fs::temp_directory_path() : local) / "mulbench" / "cache";
}

struct ScratchDirectory::Janitor {};

ScratchDirectory::ScratchDirectory() {
  std::random_device random;
  do {
    path_ = fs::absolute(fs::temp_directory_path() / fmt::format("mulbench-{:08x}", random()));
  } while (!fs::create_directory(path_));
}

ScratchDirectory::~ScratchDirectory() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

struct Tool::Processes {
  windows::Job job;
  windows::Handle program;
  windows::Handle output;
};

int usable_cores() {
  DWORD_PTR mask = 0;
  DWORD_PTR system_mask = 0;
  GetProcessAffinityMask(GetCurrentProcess(), &mask, &system_mask);
  // The masks cover one group of 64 processors, and are equal unless the process was restricted.
  return std::max(
      1, mask == system_mask ? static_cast<int>(std::thread::hardware_concurrency()) : std::popcount(mask));
}

bool can_confine_tools() {
  return false;
}

Tool::Tool(const std::vector<std::string>& arguments, const fs::path& directory,
           const std::optional<Files>& confined_to)
    : processes_(std::make_unique<Processes>()) {
  if (confined_to) {
    throw std::runtime_error("a program cannot be confined on Windows");
  }
  if (!is_program(arguments.at(0))) {
    throw std::runtime_error(arguments[0] + " is not a program");
  }
  const windows::Handle empty_input = windows::new_pipe().reader;
  windows::Pipe output = windows::new_pipe();
  processes_->program = processes_->job.start(arguments, directory,
                                              {empty_input.get(), output.writer.get(), output.writer.get()});
  processes_->output = std::move(output.reader);
}

Tool::~Tool() {
  processes_->job.end_processes();
}

std::optional<int> Tool::wait(std::chrono::milliseconds patience) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  std::array<char, 16384> buffer{};
  while (!status_) {
    // Asked first: all that it wrote is then in the pipe.
    const bool ended = WaitForSingleObject(processes_->program.get(), 0) == WAIT_OBJECT_0;
    DWORD count = 0;
    if (PeekNamedPipe(processes_->output.get(), nullptr, 0, nullptr, &count, nullptr) != 0 && count > 0) {
      ReadFile(processes_->output.get(), buffer.data(), std::min<DWORD>(count, buffer.size()), &count,
               nullptr);
      std::string_view text(buffer.data(), count);
      for (size_t end = 0; (end = text.find('\n')) != std::string_view::npos; text.remove_prefix(end + 1)) {
        output_ += text.substr(0, end);
        if (output_.ends_with('\r')) {
          output_.pop_back();
        }
        output_ += '\n';
      }
      keep(text);
    } else if (ended) {
      const DWORD code = windows::exit_code_of(processes_->program.get());
      status_ = static_cast<int>(std::min<DWORD>(code, 255));
    } else if (patience.count() > 0) {
      WaitForSingleObject(processes_->program.get(), kPollMilliseconds);
    }
    if (std::chrono::steady_clock::now() >= deadline) {
      break;
    }
  }
  return status_;
}

}  // namespace mulbench
