#include "plugins/multiprecision/lesson/captions.h"

#include <algorithm>

#include <fmt/core.h>

namespace mulbench::multiprecision {
namespace {

using avr::Kind;
using avr::Op;

std::string name_of(const Content& content) {
  switch (content.holds) {
    case Holds::Operand:
      return fmt::format("{}[{}]", content.operand, content.low);
    case Holds::Derived:
      return content.low == content.high
                 ? fmt::format("a byte made from {}[{}]", content.operand, content.low)
                 : fmt::format("the difference of {0}[{1}] and {0}[{2}]", content.operand, content.low,
                               content.high);
    case Holds::Product:
      return "the product";
    case Holds::Pointer:
      return "an address";
    case Holds::Zero:
      return "zero";
    case Holds::Catcher:
      return "a count of carries";
    case Holds::Sum:
      return "part of the sum";
    default:
      return "a working value";
  }
}

std::string multiplication(const Story& story, const Executed& step, const Meaning& meaning) {
  const auto sum = [&](uint8_t first, uint8_t second) {
    return fmt::format("{:02x} × {:02x} = {:02x}{:02x}", first, second, step.after[1], step.after[0]);
  };
  const std::optional<Brick>& brick = story.bricks[meaning.product];
  if (!brick || brick->is_derived) {
    return fmt::format("Multiplies {} by {}: {}.", name_of(meaning.target), name_of(meaning.source),
                       sum(step.before[step.instruction.d], step.before[step.instruction.r]));
  }
  const Operands& operands = story.run.operands;
  const Bytes& second = story.is_square() ? operands.a : operands.b;
  const char* remark = !story.is_square()            ? ""
                       : brick->row == brick->column ? " A byte's own square counts once."
                       : is_multiplied(story.bricks, brick->mirror())
                           ? " Its mirror image is multiplied too."
                           : " It stands for its mirror image too.";
  return fmt::format("{} is {}. It belongs at byte {} of the result.{}", story.product_name(meaning.product),
                     sum(operands.a.at(brick->row), second.at(brick->column)), brick->row + brick->column,
                     remark);
}

std::string addition(const Story& story, const Executed& step, const Meaning& meaning) {
  const int to = step.instruction.d;
  const bool carried = step.after[to] != step.before[to];
  if (meaning.written.front().second == Holds::Catcher) {
    return carried ? fmt::format(
                         "A carry came out. Catcher r{} counts it, and now holds {}. Nothing ripples "
                         "further up the sum.",
                         to, step.after[to])
                   : fmt::format(
                         "No carry this time, so catcher r{} stays at {}. The instruction runs anyway: "
                         "the time must not depend on the data.",
                         to, step.after[to]);
  }
  if (meaning.source.holds == Holds::Zero && step.instruction.op == Op::Adc &&
      meaning.purpose != Purpose::Doubles && meaning.purpose != Purpose::AddsCatchers) {
    return fmt::format("Passes the carry up into r{}. It is {} this time, and costs a cycle either way.", to,
                       carried ? 1 : 0);
  }
  const char* half = meaning.source.high_half ? "high" : "low";
  switch (meaning.purpose) {
    case Purpose::AddsProduct:
      return fmt::format("Adds the {} byte of {} to the sum, in r{}.", half,
                         story.product_name(meaning.product), to);
    case Purpose::AddsProductAgain:
      return fmt::format("Adds the {} byte of {} a second time, in place of its mirror image.", half,
                         story.product_name(meaning.product));
    case Purpose::Doubles:
      return fmt::format("Doubles r{}. One pass doubles every cross product that has gone into it.", to);
    case Purpose::AddsCatchers:
      return fmt::format("Adds the carries counted in r{}, {} of them, to the sum in r{}.",
                         step.instruction.r, step.before[step.instruction.r], to);
    case Purpose::AddsSums:
      return fmt::format("Adds {} in r{} to r{}.", name_of(meaning.source), step.instruction.r, to);
    default:
      return fmt::format("Adjusts {} in r{}.", name_of(meaning.target), to);
  }
}

std::string transfer(const Executed& step, const Meaning& meaning) {
  const bool reads = step.kind() == Kind::Loads || step.kind() == Kind::Pops;
  const int reg = reads ? step.instruction.d : step.instruction.r;
  if (step.body_cycles == 0) {
    return fmt::format("{} the caller's r{}. Papers leave this out, and so do the body cycles.",
                       reads ? "Restores" : "Saves", reg);
  }
  const std::string cost = counted(step.body_cycles, "cycle");
  if (reads && meaning.made.holds == Holds::Operand) {
    return fmt::format(
        "Loads {} = {:02x} into r{}. That takes {}, so a byte should be well used while it is here.",
        name_of(meaning.made), step.after[reg], reg, cost);
  }
  if (reads) {
    return fmt::format("Fetches {} back from memory into r{}, for {}.", name_of(meaning.made), reg, cost);
  }
  if (meaning.is_final) {
    return fmt::format("Byte {} of the result is complete: {:02x} goes to memory.", meaning.result_byte,
                       step.before[reg]);
  }
  return fmt::format("Parks {} in memory, for {}. It will have to be fetched again.", name_of(meaning.made),
                     cost);
}

std::string computation(const Executed& step, const Meaning& meaning) {
  const int to = step.instruction.d;
  const Holds role = meaning.written.front().second;
  const std::string registers =
      meaning.written.size() == 2 ? fmt::format("r{} and r{}", to, to + 1) : fmt::format("r{}", to);
  if (meaning.made.holds == Holds::Zero) {
    return fmt::format("Clears {}{}.", registers,
                       role == Holds::Catcher ? ", to catch carries"
                       : role == Holds::Sum   ? ", to collect the sum"
                                              : "");
  }
  if (step.instruction.op == Op::Mov || step.instruction.op == Op::Movw) {
    return fmt::format("Copies {} to {}.", name_of(meaning.made), registers);
  }
  switch (meaning.made.holds) {
    case Holds::Pointer:
      return fmt::format("Sets the address in {} for the bytes that come next.", registers);
    case Holds::Derived:
      return fmt::format("Works out {} in r{}, with no branch on its sign.", name_of(meaning.made), to);
    case Holds::Sum:
      return fmt::format("Combines partial results in r{}.", to);
    case Holds::Product:
      return fmt::format("Folds a carry that was put aside into the product, in r{}.", to);
    default:
      return fmt::format("Puts a carry, a sign or a flag aside in r{}, for later.", to);
  }
}

}  // namespace

std::string counted(int64_t count, const std::string& noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

Story story_of(WatchedRun run) {
  Story story{std::move(run)};
  story.meanings = follow_data(story.run);
  story.bricks = bricks_of(story.run, story.meanings);
  return story;
}

int Story::count(Purpose purpose, int first, int last) const {
  return static_cast<int>(
      std::ranges::count(meanings.begin() + first, meanings.begin() + last + 1, purpose, &Meaning::purpose));
}

std::string Story::product_name(int product) const {
  const std::optional<Brick>& brick = bricks.at(product);
  return brick && !brick->is_derived
             ? fmt::format("a[{}]·{}[{}]", brick->row, is_square() ? 'a' : 'b', brick->column)
             : fmt::format("product {}", product + 1);
}

std::string instruction_caption(const Story& story, int index) {
  const Executed& step = story.run.executed[index];
  const Meaning& meaning = story.meanings[index];
  switch (step.kind()) {
    case Kind::Multiplies:
      return multiplication(story, step, meaning);
    case Kind::Loads:
    case Kind::Stores:
    case Kind::Pushes:
    case Kind::Pops:
      return transfer(step, meaning);
    case Kind::Computes:
      return meaning.purpose == Purpose::None ? computation(step, meaning) : addition(story, step, meaning);
    default:
      return step.instruction.op == Op::Cp
                 ? "Compares two registers, only to set the carry flag for the chain that follows."
             : step.instruction.op == Op::Out || step.instruction.op == Op::Bclr
                 ? "Part of moving the stack pointer, for scratch memory. No interrupt may come between its "
                   "two halves."
                 : fmt::format("Runs {}.", to_assembly(step.instruction));
  }
}

std::string stretch_caption(const Story& story, int first, int last) {
  const Meaning& meaning = story.meanings[last];
  const auto additions = [&](Purpose purpose) {
    return counted(story.count(purpose, first, last), "addition");
  };
  if (story.multiplies_at(last)) {
    return fmt::format("{} is made, and needs no addition yet.", story.product_name(meaning.product));
  }
  if (meaning.product >= 0) {
    const bool twice = story.count(Purpose::AddsProductAgain, first, last) > 0;
    return fmt::format("Adding {} takes {}{}.", story.product_name(meaning.product),
                       additions(Purpose::AddsProduct),
                       twice ? ", and adding it again takes " + additions(Purpose::AddsProductAgain) : "");
  }
  switch (meaning.purpose) {
    case Purpose::None:
      return fmt::format("Byte {} of the sum is the latest to go to memory.", meaning.result_byte);
    case Purpose::Doubles:
      return fmt::format("Doubling takes {}, however many products it covers.", additions(Purpose::Doubles));
    case Purpose::AddsCatchers:
      return fmt::format("The carries that were caught join the sum, in {}.",
                         additions(Purpose::AddsCatchers));
    default:
      return fmt::format("Partial results are combined, in {}.", additions(meaning.purpose));
  }
}

}  // namespace mulbench::multiprecision
