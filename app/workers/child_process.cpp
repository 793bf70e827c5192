#include "app/workers/child_process.h"

#include <utility>

#include <fmt/core.h>

#include "app/system/system.h"
#include "engine/client/worker_faults.h"
#include "engine/support/line_reader.h"
#include "engine/worker/protocol.h"

namespace mulbench {

void throw_ending(Ending of_worker) {
  if (!of_worker.crashed) {
    throw WorkerLost(of_worker.code == worker::kOutOfMemoryStatus
                         ? "the worker passed its memory limit"
                         : fmt::format("the worker ended with exit status {}", of_worker.code));
  }
  const std::string message = "the worker crashed: " + describe_crash(of_worker.code);
  if (was_killed(of_worker.code)) {
    throw WorkerKilled(message);
  }
  throw WorkerLost(message);
}

ChildProcess::~ChildProcess() {
  if (process_.state() == QProcess::NotRunning) {
    return;
  }
  process_.closeWriteChannel();
  if (busy_ || !process_.waitForFinished(static_cast<int>(time_to_exit_.count()))) {
    process_.kill();
    process_.waitForFinished(-1);
  }
}

std::optional<std::string> ChildProcess::start(const std::vector<std::string>& words) {
  QStringList arguments;
  for (const std::string& word : words) {
    arguments << QString::fromStdString(word);
  }
  const QString program = arguments.takeFirst();
  process_.setProcessChannelMode(QProcess::ForwardedErrorChannel);
  shield_from_interrupts(process_);
  process_.start(program, arguments);
  return process_.waitForStarted(-1) ? std::nullopt : std::optional(process_.errorString().toStdString());
}

void ChildProcess::write_line(const std::string& line) {
  process_.write(QByteArray::fromStdString(line + '\n'));
}

std::optional<std::string> ChildProcess::read_line(std::chrono::milliseconds patience) {
  if (!process_.canReadLine()) {
    process_.waitForReadyRead(static_cast<int>(patience.count()));
  }
  // What has come is taken out, or each call would search all of a long line for its end again.
  const bool is_whole = process_.canReadLine();
  unfinished_line_ += is_whole ? process_.readLine() : process_.readAll();
  if (unfinished_line_.size() > static_cast<qsizetype>(kMaxMessageBytes)) {
    throw WorkerLost(
        fmt::format("the worker's reply is longer than the limit of {} MiB", kMaxMessageBytes >> 20U));
  }
  return is_whole ? std::optional(std::exchange(unfinished_line_, {}).trimmed().toStdString()) : std::nullopt;
}

std::optional<Ending> ChildProcess::ending() const {
  if (process_.state() != QProcess::NotRunning || process_.canReadLine()) {
    return std::nullopt;
  }
  return Ending{process_.exitStatus() == QProcess::CrashExit, process_.exitCode()};
}

}  // namespace mulbench
