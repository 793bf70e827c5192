#include "engine/avr/simulator.h"

#include <algorithm>

#include <fmt/core.h>
#include <sim_avr.h>
#include <sim_core.h>

#include "engine/avr/fault.h"
#include "engine/avr/leak_tracker.h"
#include "engine/avr/timing.h"

namespace mulbench::avr {
namespace {

constexpr int kRegisterCount = 32;
constexpr size_t kDataSpace = 0x10000;
constexpr size_t kFlashPadding = 8;  // a skip in the last word looks at the words after it
constexpr size_t kMaxArguments = 4;  // a fifth would be passed in callee-saved registers

// What a register holds at entry: never zero, distinct from the others, and different from call to call.
uint8_t caller_value(int reg, uint8_t call_count) {
  return static_cast<uint8_t>(1 + (reg * 37 + call_count * 101) % 255);
}

bool chip_has(const Chip& chip, Op op) {
  return (!is_elpm(op) || chip.has_rampz()) && ((op != Op::Eijmp && op != Op::Eicall) || chip.has_eind());
}

}  // namespace

// The core is set up by hand: avr_init() would size its buffers so that a stray access reaches the host's
// heap, and simavr has no XMEGA to initialise.
Simulator::Simulator(const Chip& chip, const Image& image)
    : chip_(chip),
      flash_(chip.flash_bytes + kFlashPadding, 0xff),
      data_(kDataSpace),
      core_(std::make_unique<avr_t>()),
      free_ram_start_(chip.ram_start) {
  core_->flash = flash_.data();
  core_->data = data_.data();
  core_->flashend = chip.flash_bytes - 1;
  core_->ramend = chip.ram_end;
  core_->ioend = 0xff;
  core_->address_size = static_cast<uint8_t>(chip.return_address_bytes());
  core_->rampz = chip.has_rampz() ? kIoStart + kIoRampz : 0;
  core_->eind = chip.has_eind() ? kIoStart + kIoEind : 0;
  load(image);
}

Simulator::~Simulator() = default;

void Simulator::load(const Image& image) {
  size_t program_end = 0;
  for (const Segment& segment : image.flash) {
    program_end = std::max(program_end, segment.address + segment.bytes.size());
    if (program_end > chip_.flash_bytes) {
      throw Fault(fmt::format("the program needs {} bytes of flash and the {} has {}", program_end,
                              chip_.name, chip_.flash_bytes));
    }
    std::ranges::copy(segment.bytes, flash_.begin() + segment.address);
  }
  decoded_.resize((program_end + 1) / 2);
  for (const Segment& segment : image.ram) {
    const size_t end = segment.address + segment.bytes.size();
    if (segment.address < chip_.ram_start || end > chip_.ram_end) {
      throw Fault(fmt::format("the program's variables ({:#x} to {:#x}) do not fit the RAM of the {}",
                              segment.address, end - 1, chip_.name));
    }
    std::ranges::copy(segment.bytes, data_.begin() + segment.address);
    free_ram_start_ = std::max(free_ram_start_, static_cast<uint16_t>(end));
  }
}

Profile Simulator::call(uint32_t entry, std::span<const uint16_t> arguments, const CallOptions& options) {
  if (arguments.size() > kMaxArguments) {
    throw Fault("a call takes at most four arguments");
  }
  ++call_count_;
  // The flags are undefined at entry, so code that relies on them must not pass by luck.
  Registers registers{.flags = static_cast<uint8_t>(call_count_ % 2 == 0 ? 0 : kSumFlags | kTransfer)};
  for (int reg = 0; reg < kRegisterCount; ++reg) {
    registers.general[reg] = reg == 1 ? 0 : caller_value(reg, call_count_);
  }
  for (size_t index = 0; index < arguments.size(); ++index) {
    registers.general[24 - 2 * index] = static_cast<uint8_t>(arguments[index]);
    registers.general[25 - 2 * index] = static_cast<uint8_t>(arguments[index] >> 8U);
  }
  return call_with(entry, registers, options);
}

Profile Simulator::call_with(uint32_t entry, const Registers& registers, const CallOptions& options) {
  enter(entry, registers);
  if (options.counts != nullptr) {
    options.counts->resize(decoded_.size());
  }
  Profiler profiler(chip_.ram_end, chip_.return_address_bytes());
  const int stack_room = chip_.ram_end + 1 - free_ram_start_;
  for (int64_t cycles = 0; cycles < options.cycle_limit;) {
    const uint32_t address = core_->pc;
    const DecodedInstruction& next = instruction_at(address);
    const Access access{address, next, checked_target(next), data_};
    if (options.guard && (next.form->kind == Kind::Loads || next.form->kind == Kind::Stores)) {
      options.guard(access);
    }
    if (options.leaks != nullptr) {
      options.leaks->follow(access);
    }
    const int taken = execute(next);
    const uint16_t stack = word_at(kStackPointer);
    cycles += taken;
    profiler.record(next, taken, stack);
    // A frame is made by writing the stack pointer, which checked_target does not see.
    if (profiler.deepest_stack() > stack_room) {
      throw Fault(fmt::format("the function overflows the stack: it needs {} bytes and {} are free",
                              profiler.deepest_stack(), stack_room));
    }
    if (options.counts != nullptr) {
      ++(*options.counts)[address / 2].runs;
      (*options.counts)[address / 2].cycles += taken;
    }
    if (options.observer) {
      options.observer(address, cycles);
    }
    if (next.form->kind == Kind::Returns && stack == chip_.ram_end) {
      check_convention(registers);
      return profiler.profile();
    }
  }
  throw Fault(fmt::format("the function did not return within {} cycles", options.cycle_limit));
}

void Simulator::enter(uint32_t entry, const Registers& registers) {
  if (entry % 2 != 0) {
    throw Fault("a call takes an even address");
  }
  std::fill_n(data_.begin(), chip_.ram_start, 0);
  std::ranges::copy(registers.general, data_.begin());
  data_[kIoStart + kIoRampz] = registers.rampz;
  for (int bit = 0; bit <= S_I; ++bit) {
    core_->sreg[bit] = registers.flags >> bit & 1;
  }

  const int stack = chip_.ram_end - chip_.return_address_bytes();
  std::fill_n(data_.begin() + stack + 1, chip_.return_address_bytes(), kReturnAddressByte);
  data_[kStackPointer] = static_cast<uint8_t>(stack);
  data_[kStackPointer + 1] = static_cast<uint8_t>(stack >> 8);
  core_->pc = entry;
  core_->state = cpu_Running;
}

const DecodedInstruction& Simulator::decode_at(uint32_t address) {
  if (address / 2 >= decoded_.size()) {
    throw Fault(fmt::format("execution left the program, at address {:#x}", address));
  }
  const std::optional<Instruction> instruction = decode(flash_word(address), flash_word(address + 2));
  if (!instruction) {
    throw Fault(fmt::format("illegal opcode {:#06x} at address {:#x}", flash_word(address), address),
                address);
  }
  if (form_of(instruction->op).kind == Kind::Unsupported) {
    blame(*instruction, address, "is not simulated");
  }
  if (!chip_has(chip_, instruction->op)) {
    blame(*instruction, address, fmt::format("does not exist on the {}", chip_.name));
  }
  return decoded_[address / 2] = {*instruction, &form_of(instruction->op), registers_written(*instruction),
                                  registers_touched(*instruction)};
}

uint32_t Simulator::past_next(uint32_t address) const {
  // Only lds, sts, jmp and call have two words.
  const uint16_t next = flash_word(address + 2);
  return address + ((next & 0xfc0fU) == 0x9000 || (next & 0xfe0cU) == 0x940c ? 6 : 4);
}

std::vector<uint32_t> Simulator::reached() const {
  std::vector<uint32_t> addresses;
  for (uint32_t word = 0; word < decoded_.size(); ++word) {
    if (decoded_[word].form != nullptr) {
      addresses.push_back(2 * word);
    }
  }
  return addresses;
}

// simavr performs a bad access before it reports one, so each is checked beforehand.
uint32_t Simulator::checked_target(const DecodedInstruction& next) const {
  const InstructionForm& form = *next.form;
  switch (form.kind) {
    case Kind::Loads:
    case Kind::Stores: {
      const int base = form.pointer == 0 ? 0 : word_at(form.pointer);
      const auto address =
          static_cast<uint16_t>(base + next.instruction.k - (form.step == Step::PreDecrement ? 1 : 0));
      // An XMEGA's I/O space starts at 0, where simavr keeps the registers.
      if (address < (chip_.xmega ? chip_.ram_start : kRegisterCount) || address > chip_.ram_end) {
        blame(next.instruction, core_->pc,
              fmt::format("{} address {:#x}, outside RAM ({:#x} to {:#x})",
                          form.kind == Kind::Loads ? "reads" : "writes", address, chip_.ram_start,
                          chip_.ram_end));
      }
      return address;
    }
    case Kind::ReadsFlash: {
      const uint32_t page = is_elpm(form.op) ? data_[kIoStart + kIoRampz] : 0;
      const uint32_t address = page << 16U | word_at(form.pointer);
      if (address >= chip_.flash_bytes) {
        blame(next.instruction, core_->pc,
              fmt::format("reads address {:#x}, past the end of flash", address));
      }
      return address;
    }
    case Kind::Pushes:
    case Kind::Calls:
    case Kind::Pops:
    case Kind::Returns: {
      const int bytes = form.op == Op::Push || form.op == Op::Pop ? 1 : chip_.return_address_bytes();
      const bool grows = form.kind == Kind::Pushes || form.kind == Kind::Calls;
      const int lowest = word_at(kStackPointer) + 1 - (grows ? bytes : 0);
      if (lowest < free_ram_start_) {
        blame(next.instruction, core_->pc, "overflows the stack");
      }
      if (lowest + bytes - 1 > chip_.ram_end) {
        blame(next.instruction, core_->pc, "goes past the top of the stack");
      }
      return lowest;
    }
    default:
      return 0;
  }
}

int Simulator::execute(const DecodedInstruction& next) {
  const uint32_t following = core_->pc + 2;
  core_->cycle = 0;
  core_->pc = avr_run_one(core_.get());
  auto cycles = static_cast<int>(core_->cycle);
  if (next.form->kind == Kind::Skips && core_->pc != following) {
    // simavr 1.6 takes some adiw and sbiw for two-word instructions. Working the skip out afresh is right on
    // every version.
    core_->pc = past_next(following - 2);
    cycles = 1 + static_cast<int>(core_->pc - following) / 2;
  }
  return cycles + (chip_.xmega ? xmega_extra_cycles(next.instruction) : 0);
}

void Simulator::check_convention(const Registers& at_entry) const {
  for (int byte = 0; byte < chip_.return_address_bytes(); ++byte) {
    if (data_[chip_.ram_end - byte] != kReturnAddressByte) {
      throw BrokenConvention("the function overwrote its return address");
    }
  }
  if (data_[1] != 0) {
    throw BrokenConvention("the function returned with r1 not zero, which avr-gcc's code relies on");
  }
  for (int reg = 0; reg < kRegisterCount; ++reg) {
    if (holds(kCalleeSaved, reg) && data_[reg] != at_entry.general[reg]) {
      throw BrokenConvention(fmt::format("the function did not preserve the callee-saved register r{}", reg));
    }
  }
}

std::span<uint8_t> Simulator::ram() {
  return std::span(data_).subspan(chip_.ram_start, chip_.ram_bytes());
}

std::span<const uint8_t> Simulator::registers() const {
  return std::span(data_).first(kRegisterCount);
}

std::string Simulator::version() {
  return "simavr " MULBENCH_SIMAVR_VERSION;
}

uint16_t Simulator::word_at(int data_address) const {
  return static_cast<uint16_t>(data_[data_address] | data_[data_address + 1] << 8U);
}

uint16_t Simulator::flash_word(uint32_t address) const {
  return static_cast<uint16_t>(flash_[address] | flash_[address + 1] << 8U);
}

}  // namespace mulbench::avr
