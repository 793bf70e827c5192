#include "engine/avr/instruction.h"

#include <algorithm>
#include <array>
#include <bit>
#include <stdexcept>

#include <fmt/core.h>

#include "engine/avr/fault.h"

namespace mulbench::avr {
namespace {

enum class Operand : uint8_t { D, R, Bit, K };

// operand = base + scale * (the bits under `mask`, packed together)
struct Field {
  Operand operand = Operand::K;
  int base = 0;
  int scale = 1;
  bool is_signed = false;
  uint32_t mask = 0;
};

// A pattern, parsed. The first word is in the high half.
struct Layout {
  uint32_t fixed_mask = 0;
  uint32_t fixed_bits = 0;
  std::vector<Field> fields;
};

Field field_named(char letter) {
  switch (letter) {
    case 'd':
      return {Operand::D};
    case 'r':
      return {Operand::R};
    case 'D':
      return {Operand::D, 16};
    case 'R':
      return {Operand::R, 16};
    case 'p':
      return {Operand::D, 0, 2};
    case 'q':
      return {Operand::R, 0, 2};
    case 'w':
      return {Operand::D, 24, 2};
    case 'b':
      return {Operand::Bit};
    default:
      return {.is_signed = letter == 's'};
  }
}

uint32_t positions_of(char letter, std::string_view pattern) {
  uint32_t mask = 0;
  for (size_t index = 0; index < pattern.size(); ++index) {
    mask |= pattern[index] == letter ? 0x80000000U >> index : 0;
  }
  return mask;
}

const std::vector<Layout>& layouts() {
  static const std::vector<Layout> parsed = [] {
    std::vector<Layout> all;
    for (const InstructionForm& form : instruction_forms()) {
      Layout& layout = all.emplace_back();
      layout.fixed_bits = positions_of('1', form.pattern);
      layout.fixed_mask = positions_of('0', form.pattern) | layout.fixed_bits;
      for (const char letter : std::string_view("drDRpqwbksa")) {
        if (const uint32_t mask = positions_of(letter, form.pattern); mask != 0) {
          layout.fields.emplace_back(field_named(letter)).mask = mask;
        }
      }
    }
    return all;
  }();
  return parsed;
}

const Layout& layout_of(Op op) {
  return layouts()[static_cast<size_t>(op)];
}

int get(const Instruction& instruction, Operand operand) {
  switch (operand) {
    case Operand::D:
      return instruction.d;
    case Operand::R:
      return instruction.r;
    case Operand::Bit:
      return instruction.bit;
    default:
      return instruction.k;
  }
}

void set(Instruction& instruction, Operand operand, int value) {
  if (operand == Operand::K) {
    instruction.k = value;
  } else if (operand == Operand::Bit) {
    instruction.bit = static_cast<uint8_t>(value);
  } else {
    (operand == Operand::D ? instruction.d : instruction.r) = static_cast<uint8_t>(value);
  }
}

uint32_t scatter(uint32_t value, uint32_t mask) {
  uint32_t bits = 0;
  for (; mask != 0; mask &= mask - 1, value >>= 1U) {
    bits |= (value & 1U) << std::countr_zero(mask);
  }
  return bits;
}

int gather(uint32_t bits, const Field& field) {
  int value = 0;
  int width = 0;
  for (uint32_t mask = field.mask; mask != 0; mask &= mask - 1, ++width) {
    value |= static_cast<int>((bits >> std::countr_zero(mask)) & 1U) << width;
  }
  const int range = 1 << width;
  return field.is_signed && value >= range / 2 ? value - range : value;
}

RegisterMask registers_in(const Instruction& instruction, const Field& field) {
  const bool names_register = field.operand == Operand::D || field.operand == Operand::R;
  return names_register ? (field.scale == 2 ? 3U : 1U) << get(instruction, field.operand) : 0;
}

std::string_view alias_of(const Instruction& instruction) {
  const bool same = instruction.d == instruction.r;
  switch (instruction.op) {
    case Op::Add:
      return same ? "lsl %d" : "";
    case Op::Adc:
      return same ? "rol %d" : "";
    case Op::Eor:
      return same ? "clr %d" : "";
    case Op::Bset:
      return std::to_array({"sec", "sez", "sen", "sev", "ses", "seh", "set", "sei"}).at(instruction.bit % 8);
    case Op::Bclr:
      return std::to_array({"clc", "clz", "cln", "clv", "cls", "clh", "clt", "cli"}).at(instruction.bit % 8);
    case Op::Brbs:
      return std::to_array({"brcs .%s", "breq .%s", "brmi .%s", "brvs .%s", "brlt .%s", "brhs .%s",
                            "brts .%s", "brie .%s"})
          .at(instruction.bit % 8);
    case Op::Brbc:
      return std::to_array({"brcc .%s", "brne .%s", "brpl .%s", "brvc .%s", "brge .%s", "brhc .%s",
                            "brtc .%s", "brid .%s"})
          .at(instruction.bit % 8);
    default:
      return "";
  }
}

std::string operand_text(const Instruction& instruction, char letter) {
  switch (letter) {
    case 'd':
      return fmt::format("r{}", instruction.d);
    case 'r':
      return fmt::format("r{}", instruction.r);
    case 'b':
      return std::to_string(instruction.bit);
    case 's':
      return fmt::format("{:+}", 2 * instruction.k);
    case 'a':
      return fmt::format("{:#x}", 2 * instruction.k);
    default:
      const bool port = instruction.op == Op::In || instruction.op == Op::Out;
      return port ? fmt::format("{:#04x}", instruction.k) : std::to_string(instruction.k);
  }
}

}  // namespace

void encode(const Instruction& instruction, Bytes& code) {
  const Layout& layout = layout_of(instruction.op);
  uint32_t bits = layout.fixed_bits;
  for (const Field& field : layout.fields) {
    const int operand = get(instruction, field.operand);
    bits |= scatter(static_cast<uint32_t>((operand - field.base) / field.scale), field.mask);
    if (field.base + field.scale * gather(bits, field) != operand) {
      throw std::out_of_range(fmt::format("'{}' has no encoding", to_assembly(instruction)));
    }
  }
  for (int word = 0; word < form_of(instruction.op).words(); ++word, bits <<= 16U) {
    code.push_back(static_cast<uint8_t>(bits >> 16U));
    code.push_back(static_cast<uint8_t>(bits >> 24U));
  }
}

std::optional<Instruction> decode(uint16_t first, uint16_t second) {
  const uint32_t bits = uint32_t{first} << 16U | second;
  const std::vector<Layout>& all = layouts();
  const auto layout = std::ranges::find_if(
      all, [bits](const Layout& candidate) { return (bits & candidate.fixed_mask) == candidate.fixed_bits; });
  if (layout == all.end()) {
    return std::nullopt;
  }
  Instruction instruction{static_cast<Op>(layout - all.begin())};
  for (const Field& field : layout->fields) {
    set(instruction, field.operand, field.base + field.scale * gather(bits, field));
  }
  return instruction;
}

std::string to_assembly(const Instruction& instruction) {
  const std::string_view alias = alias_of(instruction);
  const std::string_view syntax = alias.empty() ? form_of(instruction.op).syntax : alias;
  std::string text;
  for (size_t index = 0; index < syntax.size(); ++index) {
    if (syntax[index] == '%') {
      text += operand_text(instruction, syntax[++index]);
    } else {
      text += syntax[index];
    }
  }
  return text;
}

void blame(const Instruction& instruction, uint32_t address, const std::string& reason) {
  throw Fault(fmt::format("'{}' at address {:#x} {}", to_assembly(instruction), address, reason), address);
}

RegisterMask registers_written(const Instruction& instruction) {
  const InstructionForm& form = form_of(instruction.op);
  const RegisterMask stepped = form.step == Step::None ? 0 : 3U << form.pointer;
  switch (form.kind) {
    case Kind::Multiplies:
      return 3;
    case Kind::Computes: {
      const bool wide = form.op == Op::Movw || form.op == Op::Adiw || form.op == Op::Sbiw;
      return (wide ? 3U : 1U) << instruction.d;
    }
    case Kind::Loads:
    case Kind::Pops:
    case Kind::ReadsFlash:
      return stepped | 1U << instruction.d;
    default:
      return stepped;
  }
}

RegisterMask registers_touched(const Instruction& instruction) {
  const uint8_t pointer = form_of(instruction.op).pointer;
  RegisterMask mask = registers_written(instruction) | (pointer == 0 ? 0 : 3U << pointer);
  for (const Field& field : layout_of(instruction.op).fields) {
    mask |= registers_in(instruction, field);
  }
  return mask;
}

}  // namespace mulbench::avr
