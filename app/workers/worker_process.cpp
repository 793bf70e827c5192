#include "app/workers/worker_process.h"

#include <fmt/core.h>

#include "app/workers/child_process.h"
#include "engine/errors.h"

namespace mulbench {
namespace {

constexpr std::chrono::milliseconds kTimeToExit{200};

class LocalWorker : public WorkerProcess {
 public:
  explicit LocalWorker(const std::filesystem::path& program) : child_(kTimeToExit) {
    if (const std::optional<std::string> problem = child_.start({program.string()})) {
      throw InputError(fmt::format("cannot start {}: {}", program.string(), *problem));
    }
  }

  void write_line(const std::string& line) override {
    child_.write_line(line);
    child_.set_busy(true);
  }

  std::optional<std::string> read_line(std::chrono::milliseconds patience) override {
    std::optional<std::string> line = child_.read_line(patience);
    if (line) {
      child_.set_busy(false);
    } else if (const std::optional<Ending> ending = child_.ending()) {
      throw_ending(*ending);
    }
    return line;
  }

 private:
  ChildProcess child_;
};

}  // namespace

WorkerFactory local_workers(const std::filesystem::path& program) {
  return [program] { return std::make_unique<LocalWorker>(program); };
}

}  // namespace mulbench
