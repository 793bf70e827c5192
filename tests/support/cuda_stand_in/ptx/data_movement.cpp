#include <cstring>

#include <fmt/core.h>

#include "tests/support/cuda_stand_in/ptx/operations.h"
#include "tests/support/cuda_stand_in/ptx/thread.h"

namespace mulbench::ptx {
namespace {

Space space_of(uint64_t generic_address) {
  const uint64_t window = generic_address >> kWindowShift;
  const bool known =
      window > static_cast<uint8_t>(Space::Global) && window <= static_cast<uint8_t>(Space::Constant);
  return known ? static_cast<Space>(window) : Space::Global;
}

uint8_t* locate(Thread& thread, const Instruction& instruction, size_t size, bool writing) {
  uint64_t address = thread.registers[instruction.operands[0]] + instruction.offset;
  if (instruction.short_address) {
    address = static_cast<uint32_t>(address);
  }
  if ((address & (size - 1)) != 0) {
    throw Fault(fmt::format("{} bytes at {:#x} are misaligned", size, address));
  }
  Space space = instruction.space;
  // A module's own global variables are tables, and are kept with its constants.
  if (space == Space::Generic || (space == Space::Global && space_of(address) == Space::Constant)) {
    space = space_of(address);
    address -= window_of(space);
  }
  switch (space) {
    case Space::Shared:
      return thread.shared->at(address, size);
    case Space::Local:
      return thread.local.at(address, size);
    case Space::Constant:
      if (writing) {
        throw Fault("the memory is read-only");
      }
      return thread.constant->at(address, size);
    default:
      return thread.global->at(address, size);
  }
}

template <class T>
void load(Thread& thread, const Instruction& instruction) {
  const uint8_t* bytes = locate(thread, instruction, sizeof(T) * instruction.elements, false);
  for (size_t i = 0; i < instruction.elements; ++i) {
    T value;
    std::memcpy(&value, bytes + i * sizeof(T), sizeof(T));
    // NOLINTNEXTLINE(bugprone-signed-char-misuse): a signed load is meant to extend the sign.
    thread.registers[instruction.operands[i + 1]] = static_cast<uint64_t>(value);
  }
}

template <class T>
void store(Thread& thread, const Instruction& instruction) {
  uint8_t* bytes = locate(thread, instruction, sizeof(T) * instruction.elements, true);
  for (size_t i = 0; i < instruction.elements; ++i) {
    const auto value = static_cast<T>(thread.registers[instruction.operands[i + 1]]);
    std::memcpy(bytes + i * sizeof(T), &value, sizeof(T));
  }
}

// An address from another space lands out of bounds in either direction.
void to_generic(Thread& thread, const Instruction& instruction) {
  thread.registers[instruction.operands[0]] =
      thread.registers[instruction.operands[1]] + window_of(instruction.space);
}

void from_generic(Thread& thread, const Instruction& instruction) {
  thread.registers[instruction.operands[0]] =
      thread.registers[instruction.operands[1]] - window_of(instruction.space);
}

template <class Part>
void pack(Thread& thread, const Instruction& instruction) {
  uint64_t whole = 0;
  for (size_t i = 0; i < instruction.elements; ++i) {
    whole |= uint64_t{static_cast<Part>(thread.registers[instruction.operands[i + 1]])}
             << 8 * sizeof(Part) * i;
  }
  thread.registers[instruction.operands[0]] = whole;
}

template <class Part>
void unpack(Thread& thread, const Instruction& instruction) {
  const uint64_t whole = thread.registers[instruction.operands[instruction.elements]];
  for (size_t i = 0; i < instruction.elements; ++i) {
    thread.registers[instruction.operands[i]] = whole >> 8 * sizeof(Part) * i;
  }
}

void add_access(OpcodeTable& table, const std::string& type, Operation loads, Operation stores) {
  const std::pair<const char*, Space> spaces[] = {{"", Space::Generic},
                                                  {".volatile", Space::Generic},
                                                  {".global", Space::Global},
                                                  {".shared", Space::Shared},
                                                  {".volatile.shared", Space::Shared},
                                                  {".volatile.global", Space::Global},
                                                  {".local", Space::Local},
                                                  {".param", Space::Local}};
  for (const uint8_t elements : {1, 2, 4}) {
    const std::string shape = (elements == 1 ? "" : fmt::format(".v{}", elements)) + type;
    for (const auto& [name, space] : spaces) {
      table[fmt::format("ld{}{}", name, shape)] = {loads, 1 + elements, space, elements};
      table[fmt::format("st{}{}", name, shape)] = {stores, 1 + elements, space, elements};
    }
    table["ld.global.nc" + shape] = {loads, 1 + elements, Space::Global, elements};
    table["ld.const" + shape] = {loads, 1 + elements, Space::Constant, elements};
  }
}

template <class Unsigned>
void add_moves_of_width(OpcodeTable& table) {
  const std::string width = std::to_string(8 * sizeof(Unsigned));
  add_access(table, ".b" + width, load<Unsigned>, store<Unsigned>);
  add_access(table, ".u" + width, load<Unsigned>, store<Unsigned>);
  add_access(table, ".s" + width, load<std::make_signed_t<Unsigned>>, store<Unsigned>);
  for (const uint8_t elements : {2, 4}) {
    if (const size_t whole = 8 * sizeof(Unsigned) * elements; whole <= 64) {
      table[fmt::format("pack.v{}.b{}", elements, whole)] = {pack<Unsigned>, 1 + elements, {}, elements};
      table[fmt::format("unpack.v{}.b{}", elements, whole)] = {unpack<Unsigned>, 1 + elements, {}, elements};
    }
  }
}

}  // namespace

void add_data_movement(OpcodeTable& table) {
  add_moves_of_width<uint8_t>(table);
  add_moves_of_width<uint16_t>(table);
  add_moves_of_width<uint32_t>(table);
  add_moves_of_width<uint64_t>(table);
  const std::pair<const char*, Space> spaces[] = {{"global", Space::Global},
                                                  {"shared", Space::Shared},
                                                  {"local", Space::Local},
                                                  {"const", Space::Constant}};
  for (const auto& [name, space] : spaces) {
    table[fmt::format("cvta.{}.u64", name)] = {to_generic, 2, space};
    table[fmt::format("cvta.to.{}.u64", name)] = {from_generic, 2, space};
  }
}

void copy_parameter(Thread& thread, const Instruction& instruction) {
  const uint32_t size = instruction.operands[2];
  std::memcpy(thread.local.at(instruction.operands[0], size), thread.local.at(instruction.operands[1], size),
              size);
}

}  // namespace mulbench::ptx
