#include <atomic>
#include <csetjmp>
#include <csignal>

#include <dlfcn.h>
#include <fmt/core.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/time.h>

#include "engine/cpu/code_path.h"
#include "engine/cpu/guard.h"

namespace mulbench::cpu {

#ifdef MULBENCH_X86_KERNELS
// Returns 0, or else the place among rbx, rbp and r12 to r15 of one that the function changed, counted
// from 1.
extern "C" int mulbench_call_with_noise(HostEntry entry, const uintptr_t* arguments, uint64_t noise);
asm(R"(
  .pushsection .text
  .hidden mulbench_call_with_noise
  .globl mulbench_call_with_noise
mulbench_call_with_noise:
  .irp kept, rbx, rbp, r12, r13, r14, r15
    push %\kept
    mov %rdx, %\kept
  .endr
  push %rdx
  mov %rdi, %r11
  mov %rsi, %r10
  mov %rdx, %rax
  add %rax, %rax
  .set .Lplace, 0
  .irp argument, rdi, rsi, rdx, rcx, r8, r9
    mov .Lplace(%r10), %\argument
    .set .Lplace, .Lplace + 8
  .endr
  call *%r11
  pop %rdx
  xor %eax, %eax
  .set .Lplace, 6
  .irp kept, r15, r14, r13, r12, rbp, rbx
    mov $.Lplace, %ecx
    cmp %rdx, %\kept
    cmovne %ecx, %eax
    pop %\kept
    .set .Lplace, .Lplace - 1
  .endr
  ret
  .popsection
)");
#endif

namespace {

constexpr std::array kCaught{SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGABRT, SIGALRM};
constexpr int kTicksEachSecond = 50;

// A signal's handler can reach nothing else.
struct Watching {
  int depth = 0;
  pthread_t thread{};
  std::array<struct sigaction, kCaught.size()> usual{};
  stack_t usual_stack{};
  std::array<char, 1U << 16U> stack{};  // the handler's, since the function may have used up its own
  sigjmp_buf way_out{};
  std::atomic<int64_t> ticks_left = -1;  // negative outside a call
  std::atomic<uintptr_t> address = 0;
} watching;

void on_signal(int number, siginfo_t* about, void* /*context*/) {
  const bool is_ours = pthread_equal(pthread_self(), watching.thread) != 0;
  const auto is_out_of_time = [] { return watching.ticks_left-- == 0; };
  if (is_ours && watching.ticks_left >= 0 && (number != SIGALRM || is_out_of_time())) {
    watching.address = reinterpret_cast<uintptr_t>(about->si_addr);
    siglongjmp(watching.way_out, number);
  }
  if (number != SIGALRM) {
    std::signal(number, SIG_DFL);
    std::raise(number);
  } else if (!is_ours) {
    pthread_kill(watching.thread, SIGALRM);
  }
}

void set_ticks(int microseconds) {
  const itimerval timer{{0, microseconds}, {0, microseconds}};
  setitimer(ITIMER_REAL, &timer, nullptr);
}

Mishap mishap_of(int signal, double patience_seconds) {
  switch (signal) {
    case SIGALRM:
      return {fmt::format("did not return within {:.2g} s", patience_seconds)};
    case SIGILL:
      return {"crashed on an instruction that this processor lacks"};
    case SIGFPE:
      return {"crashed on a division by zero"};
    case SIGSEGV:
    case SIGBUS:
      return {"crashed", watching.address};
    default:
      return {"aborted"};
  }
}

}  // namespace

void require_guards() {}

std::shared_ptr<void> load_function(const std::filesystem::path& library, const std::string& symbol) {
  void* handle = dlopen(library.c_str(), RTLD_NOW | RTLD_LOCAL);
  void* address = handle == nullptr ? nullptr : dlsym(handle, symbol.c_str());
  if (address == nullptr) {
    throw std::runtime_error(handle == nullptr ? dlerror()
                                               : symbol + " is hidden: give it default visibility");
  }
  return {address, [handle](void* /*address*/) { dlclose(handle); }};
}

GuardedPages::GuardedPages(size_t bytes) {
  const size_t inner = (bytes + kGuardBytes - 1) / kGuardBytes * kGuardBytes;
  const size_t whole = inner + 2 * kGuardBytes;
  void* start = mmap(nullptr, whole, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED) {
    throw std::bad_alloc();
  }
  mapping_ = {start, [whole](void* mapping) { munmap(mapping, whole); }};
  bytes_ = {static_cast<uint8_t*>(start) + kGuardBytes, inner};
  if (mprotect(bytes_.data(), inner, PROT_READ | PROT_WRITE) != 0) {
    throw std::bad_alloc();
  }
}

Watch::Watch() {
  if (watching.depth++ > 0) {
    return;
  }
  watching.thread = pthread_self();
  stack_t stack{};
  stack.ss_sp = watching.stack.data();
  stack.ss_size = watching.stack.size();
  sigaltstack(&stack, &watching.usual_stack);
  struct sigaction action{};
  action.sa_sigaction = on_signal;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER | SA_RESTART;
  for (size_t index = 0; index < kCaught.size(); ++index) {
    sigaction(kCaught[index], &action, &watching.usual[index]);
  }
  set_ticks(1'000'000 / kTicksEachSecond);
}

// The alarm keeps its handler, since a last tick may be on its way.
Watch::~Watch() {
  if (--watching.depth > 0) {
    return;
  }
  set_ticks(0);
  for (size_t index = 0; kCaught[index] != SIGALRM; ++index) {
    sigaction(kCaught[index], &watching.usual[index], nullptr);
  }
  sigaltstack(&watching.usual_stack, nullptr);
}

std::optional<Mishap> Watch::call(HostEntry entry, const HostArguments& arguments,
                                  [[maybe_unused]] uint64_t noise, double patience_seconds) {
  const Watch watch;
  if (const int signal = sigsetjmp(watching.way_out, 0); signal != 0) {
    watching.ticks_left = -1;
    return mishap_of(signal, patience_seconds);
  }
  watching.ticks_left = static_cast<int64_t>(patience_seconds * kTicksEachSecond) + 1;
#ifdef MULBENCH_X86_KERNELS
  const int changed = mulbench_call_with_noise(entry, arguments.data(), noise);
#else
  const int changed = (std::apply(entry, arguments), 0);
#endif
  watching.ticks_left = -1;
  if (changed == 0) {
    return std::nullopt;
  }
  constexpr std::array kKept{"rbx", "rbp", "r12", "r13", "r14", "r15"};
  return Mishap{fmt::format("changed the callee-saved register {}", kKept.at(changed - 1))};
}

}  // namespace mulbench::cpu
