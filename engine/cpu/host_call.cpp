#include "engine/cpu/host_call.h"

#include <algorithm>

#include <fmt/core.h>

namespace mulbench::cpu {

namespace {

constexpr size_t kAlignment = 64;

}  // namespace

HostCall::Buffer::Buffer(size_t bytes)
    : pages(bytes + 2 * kAlignment),
      watched(pages.bytes().last((bytes + kAlignment - 1) / kAlignment * kAlignment + kAlignment)),
      data(watched.subspan(kAlignment, bytes)),
      expected(watched.size()) {}

HostCall::HostCall(std::shared_ptr<const HostFunction> function, std::vector<HostParameter> parameters)
    : function_(std::move(function)), parameters_(std::move(parameters)) {
  if (parameters_.size() > arguments_.size()) {
    throw std::runtime_error(fmt::format("a function on the CPU can take {} arguments", arguments_.size()));
  }
  for (size_t index = 0; index < parameters_.size(); ++index) {
    const auto& [name, bytes, value] = parameters_[index];
    arguments_.at(index) =
        bytes == 0 ? value
                   : reinterpret_cast<uintptr_t>(buffers_.try_emplace(name, bytes).first->second.data.data());
  }
  scatter_noise();
}

void HostCall::set(const std::string& name, std::span<const uint8_t> bytes) {
  if (const auto found = buffers_.find(name); found != buffers_.end()) {
    Buffer& buffer = found->second;
    std::fill(
        std::ranges::copy(bytes.first(std::min(bytes.size(), buffer.data.size())), buffer.data.begin()).out,
        buffer.data.end(), 0);
    std::ranges::copy(buffer.data, buffer.expected.begin() + kAlignment);
  }
}

void HostCall::set_number(const std::string& name, uint64_t value) {
  if (const auto found = std::ranges::find(parameters_, name, &HostParameter::name);
      found != parameters_.end()) {
    arguments_.at(found - parameters_.begin()) = value;
  }
}

void HostCall::scatter_noise() {
  for (auto& [name, buffer] : buffers_) {
    plugin::fill_uniformly(buffer.watched.first(kAlignment), random_);
    plugin::fill_uniformly(buffer.watched.subspan(kAlignment + (name == "result" ? 0 : buffer.data.size())),
                           random_);
    std::ranges::copy(buffer.watched, buffer.expected.begin());
  }
  std::generate(arguments_.begin() + std::ssize(parameters_), arguments_.end(), std::ref(random_));
}

plugin::Bytes HostCall::run_watched(double patience_seconds) {
  const std::optional<Mishap> mishap =
      Watch::call(function_->entry(), arguments_, random_(), patience_seconds);
  // A store just past a buffer says more than the crash that it leads to.
  plugin::Bytes result = take_result();
  if (mishap) {
    throw HostFault(fmt::format("{} {}{}", function_->name(), mishap->what,
                                mishap->address ? " at " + place_of(*mishap->address) : ""));
  }
  return result;
}

plugin::Bytes HostCall::take_result() {
  plugin::Bytes taken(result().begin(), result().end());
  std::ranges::copy(taken, buffers_.at("result").expected.begin() + kAlignment);
  std::string stray;
  for (auto& [name, buffer] : buffers_) {
    if (const auto changed = std::ranges::mismatch(buffer.watched, buffer.expected).in1;
        changed != buffer.watched.end()) {
      stray = place_of(reinterpret_cast<uintptr_t>(&*changed));
      std::ranges::copy(buffer.expected, buffer.watched.begin());
    }
  }
  scatter_noise();
  if (!stray.empty()) {
    throw HostFault(
        fmt::format("{} writes {}, outside the result's {} bytes", function_->name(), stray, taken.size()));
  }
  return taken;
}

std::string HostCall::place_of(uintptr_t address) const {
  for (const auto& [name, buffer] : buffers_) {
    const std::span<uint8_t> pages = buffer.pages.bytes();
    if (address + GuardedPages::kGuardBytes - reinterpret_cast<uintptr_t>(pages.data()) <
        pages.size() + 2 * GuardedPages::kGuardBytes) {
      return fmt::format("{}[{}]", name,
                         static_cast<ptrdiff_t>(address - reinterpret_cast<uintptr_t>(buffer.data.data())));
    }
  }
  return fmt::format("address {:#x}", address);
}

}  // namespace mulbench::cpu
