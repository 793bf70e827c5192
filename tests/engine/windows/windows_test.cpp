// The system_windows.cpp files that need no Qt, with real processes.
#include <sstream>

#include <gmock/gmock.h>

#include "engine/files.h"
#include "engine/fpga_sim/file_lock.h"
#include "engine/gpu/system.h"
#include "engine/process/tool_windows.h"
#include "engine/support/embed.h"
#include "engine/tool.h"
#include "engine/worker/protocol.h"
#include "tests/support/expect_error.h"
#include "tests/support/temporary_directory.h"

MULBENCH_EMBED(this_folders_list, MULBENCH_THIS_FILE)

namespace mulbench {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;
namespace fs = std::filesystem;

constexpr DWORD kPatience = 60'000;  // reached only by a test that is failing
constexpr const char* kAwkwardName = "곱셈 실험";

// The processes whose numbers the probe prints.
std::vector<windows::Handle> processes_of(Tool& probe) {
  while (!probe.output().ends_with('\n') && !probe.wait(10ms)) {
  }
  std::vector<windows::Handle> processes;
  std::istringstream numbers(probe.output());
  for (DWORD id = 0; numbers >> id;) {
    processes.emplace_back(OpenProcess(SYNCHRONIZE | PROCESS_TERMINATE, FALSE, id));
  }
  return processes;
}

bool ends(const windows::Handle& process, DWORD patience = kPatience) {
  return WaitForSingleObject(process.get(), patience) == WAIT_OBJECT_0;
}

TEST(WindowsTool, ArgumentsArriveAsTheyWereGiven) {
  std::vector<std::string> words{MULBENCH_PROBE, "echo"};
  std::string expected;
  for (const char* word : {"", "a b", "\"", "a\\", "a b\\", "a b\\\\", "\\\"", "\\\\\" x", "a\\\\b", "%PATH%",
                           "*", "a&b|c^", "tab\there", "'a'", kAwkwardName}) {
    expected += words.emplace_back(word) + '|';
  }
  Tool tool(words, ".");
  EXPECT_EQ(tool.wait(60s), 0);
  EXPECT_EQ(tool.output(), expected);
}

TEST(WindowsTool, ItGivesBothStreamsAndTheStatusInAnyFolder) {
  const ScratchDirectory scratch;
  const fs::path folder = scratch.path() / kAwkwardName;
  fs::create_directory(folder);
  fs::copy_file(MULBENCH_PROBE, folder / "probe.exe");
  Tool tool({(folder / "probe.exe").string(), "fail", "결과"}, folder);
  EXPECT_EQ(tool.wait(60s), 3);
  EXPECT_EQ(tool.output(), "out\nerr\n");
  EXPECT_TRUE(fs::exists(folder / L"\uacb0\uacfc"));
  EXPECT_EQ(Tool({MULBENCH_PROBE, "crash"}, ".").wait(60s), 255);
}

TEST(WindowsTool, ItAndItsChildrenEndWithItsObject) {
  std::vector<windows::Handle> processes;
  {
    Tool tool({MULBENCH_PROBE, "sleep-in-a-tool"}, ".");
    processes = processes_of(tool);
    ASSERT_EQ(processes.size(), 2);
    EXPECT_FALSE(ends(processes[0], 0) || ends(processes[1], 0));
  }
  EXPECT_TRUE(ends(processes[0]) && ends(processes[1]));
}

TEST(WindowsTool, ItEndsWhenItsOwnerIsKilled) {
  Tool owner({MULBENCH_PROBE, "sleep-in-a-tool"}, ".");
  const std::vector<windows::Handle> processes = processes_of(owner);
  ASSERT_EQ(processes.size(), 2);
  TerminateProcess(processes[0].get(), 1);
  EXPECT_TRUE(ends(processes[1]));
}

TEST(WindowsTool, ARunningProcessCanBeAddedToAJob) {
  Tool tool({MULBENCH_PROBE, "sleep"}, ".");
  const std::vector<windows::Handle> processes = processes_of(tool);
  EXPECT_TRUE(windows::Job().add(std::stoul(tool.output())));
  EXPECT_TRUE(ends(processes.at(0)));
}

TEST(WindowsTool, OnlyAnExeIsFoundOrStarted) {
  test::TemporaryDirectory folder;
  EXPECT_EQ(find_program("cmd").value_or("").filename(), "cmd.exe");
  EXPECT_FALSE(find_program("mulbench-has-no-such-tool"));
  EXPECT_ERROR(std::runtime_error, Tool({folder.write("a.bat", "echo").string()}, "."), "is not a program");
  EXPECT_ERROR(std::runtime_error, Tool({folder.write("a.exe", "words").string()}, "."), "cannot start");
}

TEST(WindowsFiles, AFileIsReplacedByteForByte) {
  const ScratchDirectory folder;
  const fs::path file = folder.path() / kAwkwardName;
  write_file(file, "old");
  write_file(file, "a\nb\r\n\x1a!");
  EXPECT_EQ(read_bytes(file, 100), "a\nb\r\n\x1a!");
}

TEST(WindowsFiles, ALockHasOneHolderAtATime) {
  const ScratchDirectory folder;
  const fpga_sim::FileLock second(folder.path() / kAwkwardName);
  {
    const fpga_sim::FileLock first(folder.path() / kAwkwardName);
    EXPECT_TRUE(first.try_lock());
    EXPECT_TRUE(first.try_lock());
    EXPECT_FALSE(second.try_lock());
  }
  EXPECT_TRUE(second.try_lock());
  EXPECT_TRUE(fpga_sim::FileLock(folder.path() / "no" / "such").try_lock());
}

TEST(WindowsFiles, AnEmbeddedFileIsWhole) {
  EXPECT_EQ(this_folders_list->text(), test::read_file(MULBENCH_THIS_FILE));
}

TEST(WindowsDriver, ALibraryGivesItsFunctions) {
  void* library = gpu::open_library("ucrtbase.dll").handle;
  ASSERT_NE(library, nullptr);
  EXPECT_EQ(reinterpret_cast<double (*)(double)>(gpu::find_in_library(library, "floor"))(2.5), 2);
  EXPECT_EQ(gpu::find_in_library(library, "newest_call"), nullptr);
  EXPECT_THAT(gpu::open_library("mulbench-absent.dll"), testing::FieldsAre(nullptr, ""));
}

// A worker on pipes, with its plugin in a folder whose name is not ASCII.
class WindowsWorker : public testing::Test {
 protected:
  WindowsWorker() {
    const fs::path plugins = folder_.path() / kAwkwardName;
    fs::create_directory(plugins);
    fs::copy_file(MULBENCH_FAULTY_PLUGIN, plugins / "faulty.dll");
    write_file(plugins / "damaged.dll", "words");
    SetEnvironmentVariableW(L"MULBENCH_PLUGIN_PATH", plugins.c_str());
    worker_ = job_.start({MULBENCH_WORKER}, ".",
                         {requests_.reader.get(), replies_.writer.get(), messages_.writer.get()});
    requests_.reader.reset();
    replies_.writer.reset();
    messages_.writer.reset();
  }
  ~WindowsWorker() override { job_.end_processes(); }

  void send(const std::string& text) const {
    DWORD written = 0;
    WriteFile(requests_.writer.get(), text.data(), static_cast<DWORD>(text.size()), &written, nullptr);
  }

  // Skips the empty lines of a heartbeat.
  static std::string next_line(const windows::Pipe& pipe) {
    std::string line;
    char letter = 0;
    for (DWORD count = 0; ReadFile(pipe.reader.get(), &letter, 1, &count, nullptr) != 0;) {
      if (letter != '\n') {
        line += letter;
      } else if (!line.empty()) {
        break;
      }
    }
    return line;
  }

  static std::string evaluation(const std::string& strategy, const std::string& more = {}) {
    return R"({"verb":"eval","study":"faulty","point":{"strategy":")" + strategy + R"("},"input":{"a":7})" +
           more + "}\n";
  }

  ScratchDirectory folder_;
  windows::Job job_;
  windows::Pipe requests_ = windows::new_pipe();
  windows::Pipe replies_ = windows::new_pipe();
  windows::Pipe messages_ = windows::new_pipe();
  windows::Handle worker_;
};

TEST_F(WindowsWorker, APluginsPrintsStayOutOfTheReplies) {
  send(evaluation("chatty"));
  EXPECT_THAT(next_line(replies_), testing::AllOf(HasSubstr("49"), testing::EndsWith("}")));
  EXPECT_THAT(next_line(messages_), HasSubstr("a plugin's own print"));
  requests_.writer.reset();
  EXPECT_EQ(windows::exit_code_of(worker_.get()), 0);
}

TEST_F(WindowsWorker, ADamagedPluginIsNamed) {
  send(R"({"verb":"describe","study":"damaged"})"
       "\n");
  EXPECT_THAT(next_line(replies_), testing::AllOf(HasSubstr("cannot load"), HasSubstr(kAwkwardName)));
}

TEST_F(WindowsWorker, ItEndsInsideAHungPluginWhenNobodyReads) {
  send(evaluation("hang"));
  EXPECT_THAT(next_line(messages_), HasSubstr("hanging"));
  EXPECT_FALSE(ends(worker_, 300));
  replies_.reader.reset();
  EXPECT_TRUE(ends(worker_));
}

TEST_F(WindowsWorker, ItKeepsToItsMemoryLimit) {
  send(evaluation("greedy", R"(,"memory_limit":200)"));
  EXPECT_EQ(windows::exit_code_of(worker_.get()), worker::kOutOfMemoryStatus);
}

TEST_F(WindowsWorker, AWatchedOneReportsItsCrash) {
  send(evaluation("right", R"(,"watch":true)") + evaluation("segfault"));
  EXPECT_THAT(next_line(replies_), HasSubstr(R"("watched":true)"));
  EXPECT_THAT(next_line(replies_), testing::AllOf(HasSubstr(R"("crashed":true)"),
                                                  HasSubstr(std::to_string(static_cast<int>(0xc0000005)))));
  EXPECT_EQ(windows::exit_code_of(worker_.get()), 0);
}

TEST_F(WindowsWorker, AWatchedOneEndsWithItsWatcher) {
  send(evaluation("hang", R"(,"watch":true)"));
  EXPECT_THAT(next_line(messages_), HasSubstr("hanging"));
  TerminateProcess(worker_.get(), 1);
  EXPECT_EQ(next_line(messages_), "");  // the pipe has closed, so no process is left to write to it
}

}  // namespace
}  // namespace mulbench
