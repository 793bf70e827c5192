// Two small kernels under the leak tracker that checks every AVR point.
#include <fmt/core.h>

#include "engine/avr/assembler.h"
#include "engine/avr/leak_tracker.h"
#include "engine/lesson/recorder.h"
#include "plugins/multiprecision/lesson/lesson.h"

namespace mulbench::multiprecision {
namespace {

struct RemarkedLine {
  avr::Instruction instruction;
  const char* remark;
};

// The key comes in r24, x in r22 and y in r20. The low byte of the result leaves in r24.
std::vector<RemarkedLine> choosing_kernel(bool branches) {
  using avr::Op;
  std::vector<RemarkedLine> lines{{{Op::Lsr, 24}, "The key's lowest bit moves into the carry flag."}};
  const RemarkedLine product{{Op::Mul, 22, 20}, "x × y goes to r1 and r0."};
  if (branches) {
    lines.insert(lines.end(),
                 {{{.op = Op::Brbc, .k = 2}, "If the carry is clear, the next two instructions are skipped."},
                  product,
                  {{Op::Mov, 22, 0}, "The product's low byte replaces x."}});
  } else {
    lines.insert(lines.end(),
                 {{{Op::Sbc, 25, 25}, "The carry becomes a mask in r25: ff for a one, and 00 for a zero."},
                  product,
                  {{Op::Eor, 0, 22}, "r0 keeps the bits in which the product differs from x."},
                  {{Op::And, 0, 25}, "The mask keeps all of those bits, or none."},
                  {{Op::Eor, 22, 0}, "Flipping those bits of x gives the product, or leaves x."}});
  }
  lines.insert(lines.end(), {{{Op::Eor, 1, 1}, "C code expects r1 to be zero."},
                             {{Op::Mov, 24, 22}, "The result goes to r24."},
                             {{Op::Ret}, "The kernel returns."}});
  return lines;
}

}  // namespace

lesson::Trace trace_leak(const lesson::Request& request) {
  const auto byte = [&](const char* name) { return static_cast<uint16_t>(request.integer(name, 0, 255)); };
  std::array arguments{byte("key"), byte("x"), byte("y")};
  const std::vector<RemarkedLine> lines = choosing_kernel(request.variant == "branching");
  avr::Bytes code;
  lesson::View listing{lesson::ViewKind::Listing, "The kernel", {0, 0, 6, 12}};
  for (const RemarkedLine& line : lines) {
    encode(line.instruction, code);
    listing.cells.push_back({.look = {to_assembly(line.instruction)}});
  }
  const avr::Chip& chip = avr::chip_named("atmega128");
  avr::Simulator simulator(chip, {{{0, code}}});
  avr::LeakTracker tracker(chip);
  tracker.mark(24, 1);

  lesson::Recorder board({{"secret", "Depends on the key", lesson::Colour::Pink},
                          {"leak", "Leaks the key", lesson::Colour::Orange, lesson::Shade::Solid}});
  const int program = board.add_view(listing);
  constexpr std::array kShown{24, 22, 20, 25, 0};
  const int registers = board.add_view(
      lesson::worksheet("Registers, in hex", {6, 0, 6, 12}, {"r24", "r22", "r20", "r25", "r0", "Flags"}));
  const int cycles = board.add_counter({"Cycles"});
  const int branches = board.add_counter({"Secret branches"});
  for (int index = 0; index < std::ssize(arguments); ++index) {
    board.set({registers, index}, fmt::format("{:02x}", arguments.at(index)), index == 0 ? "secret" : "");
  }
  board.key_step("The secret is marked",
                 "The key is in r24, x in r22 and y in r20. The tracker marks the key, and will mark all "
                 "that is computed from it.");
  const auto observe = [&](uint32_t address, int64_t so_far) {
    const auto line = static_cast<int>(address / 2);
    for (int index = 0; index < std::ssize(kShown); ++index) {
      if (const int reg = kShown.at(index); avr::holds(registers_written(lines[line].instruction), reg)) {
        board.write({registers, index}, fmt::format("{:02x}", simulator.registers()[reg]),
                    tracker.is_marked(reg, 1) ? "secret" : "");
      }
    }
    board.set_role({registers, std::ssize(kShown)}, tracker.is_marked(avr::kStatus, 1) ? "secret" : "");
    const bool leaks = std::ssize(tracker.leaks()) > board.total(branches);
    board.set_count(cycles, so_far);
    board.set_count(branches, std::ssize(tracker.leaks()));
    board.set_role({program, line}, leaks ? "leak" : "");
    board.focus({program, line});
    board.key_step(line < 2 ? (line == 0 ? "The mark spreads" : "Using the bit") : "",
                   fmt::format("{}{}", lines[line].remark,
                               leaks ? " That flag is marked, so the tracker reports a secret branch." : ""));
  };
  const int64_t taken = simulator.call(0, arguments, {.observer = observe, .leaks = &tracker}).cycles;
  const int result = simulator.registers()[24];
  if (result != (arguments[0] % 2 == 1 ? arguments[1] * arguments[2] % 256 : arguments[1])) {
    throw plugin::WrongResult("the kernel chose the wrong value", {});
  }
  arguments[0] ^= 1U;
  const int64_t other = simulator.call(0, arguments).cycles;
  board.key_step(
      "The verdict",
      fmt::format("It returned {} in {} cycles. With the key's bit flipped it takes {}, so a clock {}.",
                  request.number(result), taken, other,
                  taken == other ? "learns nothing" : "can read that bit"));
  return board.finish({}, {}, {{"result", std::to_string(result)}, {"other", std::to_string(other)}});
}

}  // namespace mulbench::multiprecision
