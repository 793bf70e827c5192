#include "engine/runner/runner.h"

#include <algorithm>
#include <atomic>
#include <thread>

#include <fmt/format.h>

#include "engine/client/code_inspection.h"
#include "engine/client/worker_faults.h"
#include "engine/errors.h"
#include "engine/json.h"
#include "engine/run/worker_medians.h"
#include "engine/runner/batches.h"
#include "engine/tool.h"

namespace mulbench {
namespace {

// A point fails only if it is there each time that a worker is killed.
constexpr int kTriesWhenKilled = 3;

class Runner {
 public:
  Runner(Run& run, Store& store, const WorkerFactory& workers, const RunOptions& options)
      : run_(run), store_(store), workers_(workers), options_(options) {}

  // Each thread drives one worker, and takes the next batch when it is free.
  void run(const std::vector<Batch>& batches, size_t jobs) {
    const std::stop_callback forward(options_.stop, [this] { stop_.request_stop(); });
    std::atomic<size_t> next = 0;
    std::vector<std::jthread> threads;
    while (threads.size() < std::min(jobs, batches.size())) {
      threads.emplace_back([&] { drive_worker(batches, next); });
    }
    threads.clear();
    if (error_) {
      std::rethrow_exception(error_);
    }
  }

 private:
  void drive_worker(const std::vector<Batch>& batches, std::atomic<size_t>& next) {
    try {
      WorkerClient worker(workers_);
      for (size_t index = next++; index < batches.size() && !stop_.stop_requested(); index = next++) {
        measure(worker, batches[index]);
      }
    } catch (const Cancelled&) {
      return;
    } catch (...) {
      const std::scoped_lock lock(mutex_);
      error_ = error_ ? error_ : std::current_exception();
      stop_.request_stop();
    }
  }

  void measure(WorkerClient& worker, const Batch& batch) {
    worker.ensure_started();
    std::vector<PointResult> results;
    try {
      const Json reply = ask(worker, batch);
      pass_on_notes(reply);
      results = with_other_workers(results_in(reply, batch.size()), batch);
    } catch (const Cancelled&) {
      throw;
    } catch (const LauncherLost&) {
      if (options_.stop.stop_requested()) {  // Ctrl-C reaches the launcher too
        throw Cancelled();
      }
      throw;
    } catch (const std::exception& error) {
      if (batch.size() == 1) {
        record(batch.front(), {.status = Status::Failed, .detail = error.what()});
        return;
      }
      // One by one, so that only the point to blame is lost.
      for (const size_t position : batch) {
        measure(worker, {position});
      }
      return;
    }
    for (size_t index = 0; index < batch.size(); ++index) {
      record(batch[index], std::move(results[index]));
    }
  }

  std::vector<PointResult> with_other_workers(std::vector<PointResult> first, const Batch& batch) {
    const bool is_repeated = run_.study.is_timed(run_.points[batch.front()].point) &&
                             std::ranges::count(first, Status::Ok, &PointResult::status) > 0;
    const int64_t count = is_repeated ? std::min(run_.sweep.timing_workers, kMostTimingWorkers) : 1;
    std::vector<std::vector<PointResult>> by_worker;
    by_worker.push_back(std::move(first));
    while (std::ssize(by_worker) < count) {
      WorkerClient fresh(workers_);
      by_worker.push_back(results_in(ask(fresh, batch), batch.size()));
    }
    return pooled(by_worker);
  }

  Json ask(WorkerClient& worker, const Batch& batch) {
    Json request = measure_request(run_, batch, options_.keep_directory);
    request["progress"] = true;
    request["memory_limit"] = options_.memory_limit;
    for (int tries = 1;; ++tries) {
      try {
        return worker.ask(request, options_.time_limit * batch.size(), stop_.get_token(),
                          [&](const std::string& progress) { report(batch.front(), progress); });
      } catch (const WorkerKilled&) {
        if (tries == kTriesWhenKilled) {
          throw;
        }
      }
    }
  }

  void pass_on_notes(const Json& reply) {
    const std::scoped_lock lock(mutex_);
    for (const std::string& note : reply.value("notes", std::vector<std::string>())) {
      if (options_.on_note) {
        options_.on_note(note);
      }
    }
  }

  void report(size_t position, const std::string& progress) {
    const std::scoped_lock lock(mutex_);
    if (options_.on_progress) {
      options_.on_progress(position, progress);
    }
  }

  void record(size_t position, PointResult result) {
    const std::scoped_lock lock(mutex_);
    result.point = run_.points[position].point;
    result.measurements.resize(result.status == Status::Ok ? result.measurements.size() : 0);
    drop_unexplained(run_.study, result);
    if (!store_.finish_point(run_.header.id, position, result)) {
      // Another instance was quicker, and its result stands.
      for (PointResult& stored : store_.load_points(run_.header.id, {&result.point, 1})) {
        result = std::move(stored);
      }
    }
    run_.points[position] = std::move(result);
    if (options_.on_point) {
      options_.on_point(position, run_.points[position]);
    }
  }

  Run& run_;
  Store& store_;
  const WorkerFactory& workers_;
  const RunOptions& options_;
  std::stop_source stop_;
  std::mutex mutex_;
  std::exception_ptr error_;
};

// Takes out the points whose code may not be built, and gives the reason for one of them.
void leave_out_unbuildable(const Run& run, std::vector<Batch>& batches, std::exception_ptr& refusal) {
  for (const UserCode& code : run.sweep.code) {
    try {
      code_to_build(code);
    } catch (const InputError&) {
      for (Batch& batch : batches) {
        if (std::erase_if(batch, [&](size_t at) {
              return code_at(run.sweep.code, run.points[at].point) == &code;
            }) > 0) {
          refusal = std::current_exception();
        }
      }
    }
  }
  std::erase(batches, Batch{});
}

}  // namespace

void run_pending_points(Run& run, Store& store, const WorkerFactory& workers, const RunOptions& options) {
  auto [exact, timed] = pending_batches(run);
  std::exception_ptr refusal;
  leave_out_unbuildable(run, exact, refusal);
  leave_out_unbuildable(run, timed, refusal);
  Runner runner(run, store, workers, options);
  runner.run(exact, options.jobs > 0 ? options.jobs : usable_cores());
  runner.run(timed, 1);
  if (refusal) {
    std::rethrow_exception(refusal);
  }
}

}  // namespace mulbench
