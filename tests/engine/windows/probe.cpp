// A program for windows_test to start. Its first argument says what it does.
#include <cstdio>
#include <thread>

#include "engine/process/tool_windows.h"
#include "engine/tool.h"
#include "tests/support/die.h"

int main(int argc, char** argv) {
  const std::string task = argv[1];
  if (task == "echo") {
    for (int index = 2; index < argc; ++index) {
      std::printf("%s|", argv[index]);
    }
  } else if (task == "fail") {
    std::puts("out");
    std::fflush(stdout);
    std::fputs("err\n", stderr);
    std::fclose(std::fopen(argv[2], "w"));
    return 3;
  } else if (task == "crash") {
    mulbench::test::die_of_bad_access();
  } else if (task == "sleep") {
    std::printf("%lu\n", GetCurrentProcessId());
    std::fflush(stdout);
    std::this_thread::sleep_for(std::chrono::minutes(10));
  } else if (task == "sleep-in-a-tool") {
    mulbench::Tool tool({argv[0], "sleep"}, ".");
    while (!tool.output().ends_with('\n')) {
      tool.wait(std::chrono::milliseconds(10));
    }
    std::printf("%lu %s", GetCurrentProcessId(), tool.output().c_str());
    std::fflush(stdout);
    tool.wait(std::chrono::minutes(10));
  }
  return 0;
}
