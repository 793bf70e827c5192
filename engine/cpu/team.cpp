#include "engine/cpu/team.h"

#include <algorithm>
#include <stdexcept>

#include <fmt/core.h>

#include "engine/plugin/study.h"
#include "engine/tool.h"

namespace mulbench::cpu {

Share share_of(size_t member, size_t members, size_t count, size_t group) {
  const size_t groups = (count + group - 1) / group;
  const auto boundary = [&](size_t index) {
    return std::min(count, group * (index * (groups / members) + std::min(index, groups % members)));
  };
  return {boundary(member), boundary(member + 1)};
}

Share Crew::share(size_t count, size_t group) const {
  return size_ == 1 ? Share{0, count} : share_of(member_, size_, count, group);
}

// A thread that slept would be slow to wake, and would seem to have lost its core.
void Crew::meet() const {
  if (size_ > 1) {
    const size_t all_here = (barrier_->arrivals++ / size_ + 1) * size_;
    while (barrier_->arrivals < all_here) {
      std::this_thread::yield();
    }
  }
}

Team::Team(size_t size) : cores_(usable_cores()), outcomes_(size) {
  if (size == 0) {
    throw std::invalid_argument("a team needs at least one thread");
  }
  try {
    for (size_t member = 1; member < size; ++member) {
      threads_.emplace_back(&Team::serve, this, member);
    }
  } catch (const std::system_error& error) {
    dismiss();
    throw plugin::Skip(fmt::format("could not start {} threads ({}); use fewer", size, error.what()));
  }
}

Team::~Team() {
  dismiss();
}

double Team::run(size_t count, size_t group, const Work& work) {
  if (group == 0) {
    throw std::invalid_argument("a group needs at least one item");
  }
  {
    const std::lock_guard lock(mutex_);
    job_ = {count, group, &work};
    members_awake_ = 0;
    started_ = false;
    threads_busy_ = threads_.size();
    ++jobs_posted_;
  }
  job_posted_.notify_all();
  take_part(0);
  std::unique_lock lock(mutex_);
  job_done_.wait(lock, [this] { return threads_busy_ == 0; });

  std::vector<Stint> stints;
  for (const Outcome& outcome : outcomes_) {
    if (outcome.error) {
      std::rethrow_exception(outcome.error);
    }
    if (outcome.stint) {
      stints.push_back(*outcome.stint);
    }
  }
  timing_ = timing_of(stints, cores_);
  return timing_.seconds;
}

// Sleeps between jobs, so that an idle team takes no time from the points that it is interleaved with.
void Team::serve(size_t member) {
  std::unique_lock lock(mutex_);
  for (uint64_t jobs_served = 0;; ++jobs_served) {
    job_posted_.wait(lock, [&] { return dismissed_ || jobs_posted_ > jobs_served; });
    if (dismissed_) {
      return;
    }
    lock.unlock();
    take_part(member);
    lock.lock();
    if (--threads_busy_ == 0) {
      job_done_.notify_one();
    }
  }
}

void Team::take_part(size_t member) {
  const Share share = share_of(member, size(), job_.count, job_.group);
  Outcome& outcome = outcomes_[member];
  outcome = {};
  wait_for_start();
  if (share.size() == 0) {
    return;
  }
  try {
    outcome.stint = Stint::of([this, &share] { (*job_.work)(share); }, start_);
  } catch (...) {
    outcome.error = std::current_exception();
  }
}

// The last member to wake starts the clock. The others spin, since a sleeper's wake-up would be timed, and
// yield, since there may be more of them than cores.
void Team::wait_for_start() {
  if (++members_awake_ == size()) {
    start_ = Clock::now();
    started_.store(true, std::memory_order_release);
  }
  while (!started_.load(std::memory_order_acquire)) {
    std::this_thread::yield();
  }
}

void Team::dismiss() {
  {
    const std::lock_guard lock(mutex_);
    dismissed_ = true;
  }
  job_posted_.notify_all();
  for (std::thread& thread : threads_) {
    thread.join();
  }
}

}  // namespace mulbench::cpu
