#include "engine/avr/watched_runner.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/avr/fault.h"

namespace mulbench::avr {
namespace {

constexpr int kMaxGap = 256;  // so that buffers cross 256-byte boundaries
constexpr int kLeastGap = 2;  // so that a store just past a buffer lands in no other

}  // namespace

WatchedRunner::WatchedRunner(const Chip& chip, const Image& image, uint32_t entry, uint64_t seed)
    : simulator_(chip, image), entry_(entry), random_(seed) {
  for (const Segment& segment : image.flash) {
    flash_.resize(std::max(flash_.size(), segment.address + segment.bytes.size() + 3), 0xff);
    std::ranges::copy(segment.bytes, flash_.begin() + segment.address);
  }
  decoded_.resize(flash_.size() / 2);
}

void WatchedRunner::lay_out(const Bytes& a, const Bytes& b) {
  const Chip& chip = simulator_.chip();
  result_.size = 2 * static_cast<int>(a.size());
  a_.size = static_cast<int>(a.size());
  b_.size = static_cast<int>(b.size());
  buffers_end_ = simulator_.free_ram_start();
  const int spare = chip.ram_end - buffers_end_ - result_.size - a_.size - b_.size - 3 * kLeastGap;
  if (spare <= 0) {
    throw Fault(fmt::format("the program's variables leave no room for the operands on the {}", chip.name));
  }
  std::array buffers{&result_, &a_, &b_};
  std::ranges::rotate(buffers, buffers.begin() + random_() % buffers.size());
  for (Buffer* buffer : buffers) {
    buffer->start =
        buffers_end_ + kLeastGap + static_cast<int>(random_() % (1 + std::min(kMaxGap, spare / 8)));
    buffers_end_ = buffer->start + buffer->size;
  }
  const auto from = [&](int address) { return simulator_.ram().subspan(address - chip.ram_start); };
  std::ranges::generate(from(simulator_.free_ram_start()),
                        [this] { return static_cast<uint8_t>(random_()); });
  std::ranges::copy(a, from(a_.start).begin());
  std::ranges::copy(b, from(b_.start).begin());
}

WatchedCall WatchedRunner::run(const Bytes& a, const Bytes& b, uint16_t bytes) {
  lay_out(a, b);
  deepest_.reset();
  registers_ = {};
  call_ = {};
  const std::array arguments{static_cast<uint16_t>(result_.start), static_cast<uint16_t>(a_.start),
                             static_cast<uint16_t>(b.empty() ? a_.start : b_.start), bytes};
  call_.profile = simulator_.call(
      entry_, arguments, {kCycleLimit, [&](uint32_t address, int64_t /*cycles*/) { watch(address); }});
  const Chip& chip = simulator_.chip();
  const int stack_start = chip.ram_end + 1 - call_.profile.stack;
  if (stack_start < buffers_end_) {
    throw Fault(fmt::format("the function's {} bytes of stack ran into its operands", call_.profile.stack));
  }
  if (deepest_ && deepest_->address < stack_start) {
    refuse(*deepest_);
  }
  const std::span<uint8_t> result = simulator_.ram().subspan(result_.start - chip.ram_start, result_.size);
  call_.result.assign(result.begin(), result.end());
  return call_;
}

void WatchedRunner::watch(uint32_t address) {
  std::optional<Instruction>& instruction = decoded_[address / 2];
  if (!instruction) {
    const auto word = [&](uint32_t at) { return static_cast<uint16_t>(flash_[at] | flash_[at + 1] << 8U); };
    instruction = decode(word(address), word(address + 2));
  }
  const InstructionForm& form = form_of(instruction->op);
  if (form.kind == Kind::Loads || form.kind == Kind::Stores) {
    const int base = form.pointer == 0 ? 0 : registers_[form.pointer] | registers_[form.pointer + 1] << 8U;
    const Store access{address, (base + instruction->k - (form.step == Step::PreDecrement ? 1 : 0)) & 0xffff};
    const bool is_variable =
        access.address >= simulator_.chip().ram_start && access.address < simulator_.free_ram_start();
    // Code that names a peripheral's address, as to raise a pin for an oscilloscope, means it.
    const bool is_peripheral = form.pointer == 0 && access.address < simulator_.chip().ram_start;
    if (form.kind == Kind::Loads) {
      call_.read_b = call_.read_b || b_.holds(access.address);
    } else if (result_.holds(access.address)) {
      call_.result_extent = std::max<size_t>(call_.result_extent, access.address + 1 - result_.start);
    } else if (access.address >= buffers_end_) {
      deepest_ = deepest_ && deepest_->address <= access.address ? deepest_ : access;
    } else if (!is_variable && !is_peripheral) {
      refuse(access);
    }
  }
  call_.ended_in_ret = form.op == Op::Ret;
  std::ranges::copy(simulator_.registers(), registers_.begin());
}

void WatchedRunner::refuse(const Store& store) const {
  constexpr int kNear = 16;
  const int offset = store.address - result_.start;
  std::string place = fmt::format("address {:#x}", store.address);
  if (a_.holds(store.address) || b_.holds(store.address)) {
    const bool in_a = a_.holds(store.address);
    place = fmt::format("{}[{}]", in_a ? 'a' : 'b', store.address - (in_a ? a_ : b_).start);
  } else if (offset >= -kNear && offset < result_.size + kNear) {
    place = fmt::format("result[{}]", offset);
  }
  throw Fault(fmt::format("'{}' at address {:#x} writes {}, outside the result's {} bytes and the stack",
                          to_assembly(*decoded_[store.instruction / 2]), store.instruction, place,
                          result_.size));
}

std::vector<uint32_t> WatchedRunner::executed() const {
  std::vector<uint32_t> addresses;
  for (uint32_t word = 0; word < decoded_.size(); ++word) {
    if (decoded_[word]) {
      addresses.push_back(2 * word);
    }
  }
  return addresses;
}

}  // namespace mulbench::avr
