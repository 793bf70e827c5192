#include "plugins/x25519/own_code.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/cpu/host_call.h"
#include "engine/cpu/team.h"
#include "engine/hex.h"

namespace mulbench::x25519 {

namespace {

class OwnImplementation : public Implementation {
 public:
  OwnImplementation(const UserCode& code, size_t threads)
      : function_(std::make_shared<cpu::HostFunction>(code)), team_(threads) {
    while (calls_.size() < threads) {
      calls_.emplace_back(
          function_, std::vector<cpu::HostParameter>{
                         {"result", sizeof(Element)}, {"scalar", sizeof(Element)}, {"u", sizeof(Element)}});
    }
  }

  // The copies in and out are timed too, and take some thousandth of the time.
  BatchCost run(std::span<const Input> inputs, std::span<Element> results) override {
    team_.run(team_.size(), 1, [&](cpu::Share thread) {
      cpu::HostCall& call = calls_[thread.begin];
      for (auto [index, end] = cpu::share_of(thread.begin, team_.size(), inputs.size(), 1); index < end;
           ++index) {
        pass(call, inputs[index]);
        call.run(1);
        std::ranges::copy(call.result(), results[index].begin());
      }
    });
    std::ranges::for_each(calls_, &cpu::HostCall::take_result);
    return {team_.timing()};
  }

  void run_untimed(std::span<const Input> inputs, std::span<Element> results) override {
    constexpr double kPatienceSeconds = 5;
    const cpu::Watch watch;
    for (size_t index = 0; index < inputs.size(); ++index) {
      pass(calls_[0], inputs[index]);
      try {
        std::ranges::copy(calls_[0].run_watched(kPatienceSeconds), results[index].begin());
      } catch (const cpu::HostFault& fault) {
        throw cpu::HostFault(fmt::format("{}, for scalar={} u={}", fault.what(),
                                         hex_of_bytes(inputs[index].first),
                                         hex_of_bytes(inputs[index].second)));
      }
    }
  }

  [[nodiscard]] Origin timing_origin() const override { return Origin::Measured; }
  [[nodiscard]] int64_t concurrency() const override { return std::ssize(calls_); }
  [[nodiscard]] Facts environment() const override { return function_->facts(); }
  void keep(const std::filesystem::path& directory) const override { function_->keep(directory); }

 private:
  static void pass(cpu::HostCall& call, const Input& input) {
    call.set("scalar", input.first);
    call.set("u", input.second);
  }

  std::shared_ptr<const cpu::HostFunction> function_;
  cpu::Team team_;
  std::vector<cpu::HostCall> calls_;  // by thread
};

}  // namespace

std::unique_ptr<Implementation> open_own(const Point& point, const UserCode& code) {
  if (!includes(point, {{kTargetAxis, "cpu"}, {"operation", "scalar-multiply"}})) {
    throw plugin::Skip(
        "your own code is a scalar multiplication on target=cpu, or the multiplier of target=atmega2560");
  }
  if (!code.options.arguments.empty()) {
    throw plugin::Skip("--arguments is for products. On the CPU this function is (result, scalar, u)");
  }
  constexpr int64_t kMostThreads = 1024;
  const int64_t threads = plugin::integer_at(point, kThreadsAxis);
  if (threads > kMostThreads) {
    throw plugin::Skip(fmt::format("cpu runs 1 to {} threads", kMostThreads));
  }
  return std::make_unique<OwnImplementation>(code, threads);
}

}  // namespace mulbench::x25519
