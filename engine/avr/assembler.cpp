#include "engine/avr/assembler.h"

#include <algorithm>
#include <array>
#include <sstream>
#include <stdexcept>

#include <fmt/core.h>

#include "engine/avr/timing.h"

namespace mulbench::avr {
namespace {

constexpr int kMaxWordImmediate = 63;
constexpr int kCarryBit = 0;

Op memory_op(Kind kind, Pointer pointer, Step step) {
  for (const InstructionForm& form : instruction_forms()) {
    if (form.kind == kind && form.pointer == pair_of(pointer).number && form.step == step) {
      return form.op;
    }
  }
  throw std::logic_error("no such load or store");
}

void require_displacement(Pointer pointer) {
  if (pointer == Pointer::X) {
    throw std::out_of_range("X takes no displacement");
  }
}

bool is_among(Op op, std::initializer_list<Op> ops) {
  return std::ranges::find(ops, op) != ops.end();
}

bool reads_carry(const Instruction& instruction) {
  using enum Op;
  const Op op = instruction.op;
  return is_among(op, {Adc, Sbc, Sbci, Cpc, Ror}) ||
         (is_among(op, {Brbs, Brbc}) && instruction.bit == kCarryBit);
}

// Whether the instruction sets the carry flag without reading it.
bool starts_carry(const Instruction& instruction) {
  using enum Op;
  const Op op = instruction.op;
  return is_among(op, {Add, Sub, Subi, Cp, Cpi, Com, Neg, Lsr, Asr, Adiw, Sbiw}) ||
         form_of(op).kind == Kind::Multiplies || (is_among(op, {Bset, Bclr}) && instruction.bit == kCarryBit);
}

}  // namespace

std::string to_string(Address address) {
  constexpr std::array kNames{"a", "b", "result", "scratch"};
  return fmt::format("{}[{}]", kNames.at(static_cast<size_t>(address.region)), address.offset);
}

void Program::append(const Program& other) {
  for (const auto& [index, text] : other.headings) {
    headings.emplace(lines.size() + index, text);
  }
  lines.insert(lines.end(), other.lines.begin(), other.lines.end());
}

RegisterMask Program::registers_written() const {
  RegisterMask written = 0;
  for (const Line& line : lines) {
    written |= avr::registers_written(line.instruction);
  }
  return written;
}

Bytes Program::machine_code() const {
  Bytes code;
  for (const Line& line : lines) {
    encode(line.instruction, code);
  }
  return code;
}

int64_t Program::straight_line_cycles(const Chip& chip) const {
  int64_t cycles = 0;
  for (const Line& line : lines) {
    cycles += int64_t{line.runs} * avr::straight_line_cycles(line.instruction, chip) + line.jumps;
  }
  return cycles;
}

std::string Program::assembly_source(const std::string& symbol, const std::string& preface) const {
  std::string source = "/*\n";
  std::istringstream preface_lines(preface);
  for (std::string line; std::getline(preface_lines, line);) {
    source += line.empty() ? " *\n" : " * " + line + "\n";
  }
  source += fmt::format(
      " */\n\n"
      "    .section .text.{0},\"ax\",@progbits\n"
      "    .global {0}\n"
      "    .type {0}, @function\n"
      "{0}:\n",
      symbol);
  auto heading = headings.begin();
  for (size_t index = 0; index < lines.size(); ++index) {
    for (; heading != headings.end() && heading->first == index; ++heading) {
      source += fmt::format("\n    ; {}\n", heading->second);
    }
    const std::string text = to_assembly(lines[index].instruction);
    if (const auto& bytes = lines[index].product) {
      source += fmt::format("    {:<20}; {} * {}\n", text, to_string(bytes->first), to_string(bytes->second));
    } else {
      source += fmt::format("    {}\n", text);
    }
  }
  return source + fmt::format("    .size {0}, . - {0}\n", symbol);
}

void Assembler::mul(Reg first, Reg second, BytePair bytes) {
  emit({Op::Mul, first.number, second.number});
  body_.lines.back().product = bytes;
}

void Assembler::ld(Reg to, Pointer pointer, Step step) {
  emit({memory_op(Kind::Loads, pointer, step), to.number});
}

void Assembler::st(Pointer pointer, Step step, Reg from) {
  emit({.op = memory_op(Kind::Stores, pointer, step), .r = from.number});
}

void Assembler::ldd(Reg to, Pointer pointer, int displacement) {
  require_displacement(pointer);
  emit({.op = memory_op(Kind::Loads, pointer, Step::None), .d = to.number, .k = displacement});
}

void Assembler::std(Pointer pointer, int displacement, Reg from) {
  require_displacement(pointer);
  emit({.op = memory_op(Kind::Stores, pointer, Step::None), .r = from.number, .k = displacement});
}

void Assembler::move_pointer(Pointer pointer, int bytes) {
  if (bytes == 0) {
    return;
  }
  const Pair pair = pair_of(pointer);
  if (std::abs(bytes) <= kMaxWordImmediate) {
    emit({.op = bytes > 0 ? Op::Adiw : Op::Sbiw, .d = pair.number, .k = std::abs(bytes)});
  } else {
    emit({.op = Op::Subi, .d = pair.low().number, .k = -bytes & 0xff});
    emit({.op = Op::Sbci, .d = pair.high().number, .k = (-bytes >> 8) & 0xff});
  }
  carry_spoiled_ = true;
}

void Assembler::heading(std::string text) {
  body_.headings.emplace(body_.lines.size(), std::move(text));
}

void Assembler::emit(const Instruction& instruction) {
  if (carry_spoiled_ && reads_carry(instruction)) {
    throw std::logic_error("a pointer moved inside the carry chain of '" + to_assembly(instruction) + "'");
  }
  carry_spoiled_ = carry_spoiled_ && !starts_carry(instruction);
  body_.lines.push_back({instruction});
}

void Assembler::append(const Program& code) {
  body_.append(code);
  carry_spoiled_ = false;
}

Program Assembler::as_function(RegisterMask also_written) const {
  const RegisterMask written = body_.registers_written() | also_written;
  std::vector<uint8_t> saved;
  for (uint8_t reg = 0; reg < 32; ++reg) {
    if (holds(written & kCalleeSaved, reg)) {
      saved.push_back(reg);
    }
  }

  Program function;
  if (!saved.empty()) {
    function.headings.emplace(0, "Save the caller's registers");
  }
  for (const uint8_t reg : saved) {
    function.lines.push_back({{.op = Op::Push, .r = reg}});
  }
  for (const auto& [index, text] : body_.headings) {
    function.headings.emplace(index + saved.size(), text);
  }
  function.lines.insert(function.lines.end(), body_.lines.begin(), body_.lines.end());
  function.headings.emplace(function.lines.size(), "Leave the registers as avr-gcc expects them");
  if (holds(written, 1)) {
    function.lines.push_back({{Op::Eor, 1, 1}});
  }
  std::ranges::reverse(saved);
  for (const uint8_t reg : saved) {
    function.lines.push_back({{Op::Pop, reg}});
  }
  function.lines.push_back({{Op::Ret}});
  return function;
}

Program times(Program code, int count) {
  for (Line& line : code.lines) {
    line.runs *= count;
    line.jumps *= count;
  }
  return code;
}

Program looped(Program body, Reg counter, int entries, int turns) {
  constexpr uint8_t kZeroFlag = 1;
  constexpr int kLongestBranch = 64;  // in words, backwards
  body.lines.push_back({{Op::Dec, counter.number}, std::nullopt, turns});
  const int back = static_cast<int>(body.lines.size()) + 1;
  const int again = turns - entries;
  if (back <= kLongestBranch) {
    body.lines.push_back({{.op = Op::Brbc, .bit = kZeroFlag, .k = -back}, std::nullopt, turns, again});
  } else {
    body.lines.push_back({{.op = Op::Brbs, .bit = kZeroFlag, .k = 1}, std::nullopt, turns, entries});
    body.lines.push_back({{.op = Op::Rjmp, .k = -back - 1}, std::nullopt, again, again});
  }
  return body;
}

Program repeated(const Assembler& body, Reg counter, int count) {
  if (count == 1) {
    return body.body();
  }
  Program counted{{{{.op = Op::Ldi, .d = counter.number, .k = count}}}};
  counted.append(looped(times(body.body(), count), counter, 1, count));
  return counted;
}

}  // namespace mulbench::avr
