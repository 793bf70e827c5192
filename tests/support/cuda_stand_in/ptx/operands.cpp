#include "tests/support/cuda_stand_in/ptx/operands.h"

#include <algorithm>

#include <fmt/core.h>

#include "tests/support/cuda_stand_in/ptx/operations.h"

namespace mulbench::ptx {
namespace {

constexpr std::string_view kShuffle = "shfl.sync.idx.b32";

const OpcodeTable& opcodes() {
  static const OpcodeTable table = [] {
    OpcodeTable all;
    add_arithmetic(all);
    add_data_movement(all);
    return all;
  }();
  return table;
}

uint32_t take_value(Tokens& tokens, Symbols& symbols) {
  if (tokens.at_integer()) {
    return symbols.register_holding(tokens.take_integer());
  }
  const Symbol symbol = symbols.take_symbol(tokens);
  return symbol.is_register ? symbol.value : symbols.register_holding(symbol.value);
}

uint32_t take_address(Tokens& tokens, Symbols& symbols, Instruction& instruction) {
  const Symbol base = symbols.take_symbol(tokens);
  instruction.short_address = base.is_register && base.size == 4;
  if (tokens.accept("+")) {
    instruction.offset = static_cast<int32_t>(tokens.take_integer());
  }
  tokens.expect("]");
  return base.is_register ? base.value : symbols.register_holding(base.value);
}

}  // namespace

void decode_operation(std::string_view opcode, Tokens& tokens, Symbols& symbols, Instruction& instruction) {
  std::string name(opcode);
  std::vector<uint32_t> operands;
  bool has_address = false;
  while (tokens.peek() != ";") {
    if (!operands.empty()) {
      tokens.expect(",");
    }
    if (tokens.accept("[")) {
      has_address = true;
      operands.insert(operands.begin(), take_address(tokens, symbols, instruction));
    } else if (tokens.accept("{")) {
      const size_t first = operands.size();
      do {
        operands.push_back(take_value(tokens, symbols));
      } while (tokens.accept(","));
      tokens.expect("}");
      if (opcode.starts_with("mov.")) {
        name = fmt::format("{}.v{}{}", first == 0 ? "unpack" : "pack", operands.size() - first,
                           opcode.substr(3));
      }
    } else {
      operands.push_back(take_value(tokens, symbols));
    }
    if (opcode == kShuffle && operands.size() == 1) {
      instruction.offset = static_cast<int32_t>(tokens.accept("|") ? take_value(tokens, symbols) : Sink);
    }
  }
  if ((opcode == kShuffle && operands.size() == 5) ||
      (opcode == "vote.sync.ballot.b32" && operands.size() == 3)) {
    instruction.flow = opcode == kShuffle ? Flow::Shuffle : Flow::Ballot;
    std::ranges::copy(operands, instruction.operands.begin());
    return;
  }

  const auto found = opcodes().find(name);
  if (found == opcodes().end()) {
    tokens.fail(fmt::format("unknown instruction {}", opcode));
  }
  const bool needs_address = opcode.starts_with("ld.") || opcode.starts_with("st.");
  if (std::ssize(operands) != found->second.operand_count || has_address != needs_address) {
    tokens.fail(fmt::format("wrong operands for {}", opcode));
  }
  std::copy(operands.begin(), operands.end(), instruction.operands.begin());
  instruction.operation = found->second.operation;
  instruction.space = found->second.space;
  instruction.elements = found->second.elements;
}

}  // namespace mulbench::ptx
