// What the stand-in's entry points share.
#pragma once

#include <bit>

#pragma GCC visibility push(default)
#include <cuda.h>
#pragma GCC visibility pop

#include <chrono>

#include "tests/support/cuda_stand_in/control.h"

namespace mulbench::cuda_stand_in {

inline constexpr int kMaxSharedBytes = 48 * 1024;
inline constexpr int kThreadsInMultiprocessor = 32;

struct Module {
  std::string ptx;
  std::map<CUfunction, ptx::Kernel> functions;
};

struct Link {
  std::string image;
  bool has_runtime = false;
};

struct Event {
  std::optional<std::chrono::steady_clock::time_point> recorded_at;
  bool complete = false;
};

// A device's primary context. Handles are good only in the context that made them.
struct Context {
  int references = 0;
  CUcontext handle = nullptr;
  ptx::GlobalMemory memory;
  std::map<CUmodule, Module> modules;
  std::map<CUevent, Event> events;
  std::map<CUlinkState, Link> links;
  bool is_spinning = false;  // the last kernel was the check of the events
  bool faulted = false;
};

struct State {
  Settings settings;
  Record record;
  bool initialised = false;
  std::map<CUdevice, Context> contexts;
  CUcontext current = nullptr;
  uintptr_t last_handle = 0;
};

State& state();
int driver_version();

// Never the same twice, so a stale handle cannot come back to life.
template <class Handle>
Handle new_handle() {
  return std::bit_cast<Handle>(++state().last_handle);
}

// Ends a call with an error that correct host code can meet.
struct Refusal {
  CUresult result;
};

// Ends a call with an error that is the host code's mistake, and records a complaint.
void require(bool condition, CUresult otherwise, const char* mistake);
void require_device(CUdevice device);
Context& current_context();

// Runs the body of an entry point. One that releases something does so even when it is made to fail.
CUresult answer(const char* name, const std::function<void()>& body);
CUresult answer_release(const char* name, const std::function<void()>& body);

}  // namespace mulbench::cuda_stand_in
