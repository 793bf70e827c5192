#include <fmt/core.h>

#include "engine/hex.h"
#include "engine/plugin/study.h"
#include "plugins/multiprecision/lesson/captions.h"
#include "plugins/multiprecision/lesson/lesson.h"

namespace mulbench::multiprecision {
namespace {

using avr::Kind;
using lesson::Colour;
using lesson::Recorder;
using lesson::Shade;
using lesson::ViewKind;

std::vector<lesson::Role> roles() {
  return {{"operand", "Operand", Colour::Amber},
          {"derived", "Derived", Colour::Amber, Shade::Solid},
          {"product", "Product", Colour::Blue},
          {"again", "Added twice", Colour::Orange, Shade::Solid},
          {"square", "Square", Colour::Blue, Shade::Solid},
          {"skipped", "Not multiplied", Colour::Blue, Shade::Outline},
          {"sum", "Sum", Colour::Green},
          {"catcher", "Carry catcher", Colour::Pink},
          {"doubling", "Doubling", Colour::Olive, Shade::Solid},
          {"final", "Result", Colour::Green, Shade::Solid},
          {"helper", "Address, zero", Colour::Grey}};
}

const char* role_of(Holds holds) {
  constexpr std::array kRoles{"",    "helper",  "operand", "derived", "product",
                              "sum", "catcher", "helper",  "helper"};
  return kRoles.at(static_cast<size_t>(holds));
}

const char* role_of(const Meaning& meaning) {
  switch (meaning.purpose) {
    case Purpose::AddsProductAgain:
      return "again";
    case Purpose::Doubles:
      return "doubling";
    case Purpose::AddsCatchers:
      return "catcher";
    default:
      if (meaning.result_byte >= 0) {
        return meaning.is_final ? "final" : "sum";
      }
      return role_of(meaning.written.empty() ? meaning.made.holds : meaning.written.front().second);
  }
}

void add_counters(Recorder& lesson, const avr::Chip& chip) {
  lesson.add_counter({"Body cycles", "body_cycles", chip.xmega ? Origin::Modelled : Origin::Simulated});
  lesson.add_counter({"Products", "mul"});
  lesson.add_counter({"Additions", "add_adc"});
  lesson.add_counter({"Loads", "load"});
  lesson.add_counter({"Stores", "store"});
}

void show_counts(Recorder& lesson, const avr::Profile& profile) {
  int counter = 0;
  for (const int64_t count :
       {profile.body_cycles, profile.mix.mul, profile.mix.add_adc, profile.mix.load, profile.mix.store}) {
    lesson.set_count(counter++, count);
  }
}

lesson::View listing_of(const Story& story) {
  lesson::View view{ViewKind::Listing, "The kernel", {8, 0, 4, 9}};
  for (const avr::Instruction& instruction : story.run.listing) {
    view.cells.push_back({.look = {to_assembly(instruction)}});
  }
  for (int index = 0; index < story.length(); ++index) {
    lesson::Cell& cell = view.cells[story.run.executed[index].line];
    cell.look.role = role_of(story.meanings[index]);
    if (story.multiplies_at(index)) {
      cell.label = story.product_name(story.meanings[index].product);
    }
  }
  return view;
}

// The caller's values mean nothing here, and are left blank.
lesson::View registers_of(const Story& story) {
  lesson::View view{.kind = ViewKind::Registers, .area = {0, 9, 12, 3}, .columns = 16};
  const Registers& at_entry = story.run.executed.front().before;
  for (int reg = 0; reg < std::ssize(at_entry); ++reg) {
    const bool is_given = reg == 1 || (reg >= (story.is_square() ? 22 : 20) && reg < 26);
    view.cells.push_back(
        {fmt::format("r{}", reg),
         is_given ? lesson::Look{fmt::format("{:02x}", at_entry[reg]), "helper"} : lesson::Look{}});
  }
  return view;
}

void record_instructions(Recorder& lesson, const Story& story) {
  Diamond diamond(lesson, {0, 0, 8, 9}, story.run, story.bricks);
  const int listing = lesson.add_view(listing_of(story));
  const int registers = lesson.add_view(registers_of(story));
  const std::map<int, KeyStep> keys = key_steps(story);
  lesson.key_step(keys.at(-1).title, keys.at(-1).caption);
  for (int index = 0; index < story.length(); ++index) {
    const Executed& step = story.run.executed[index];
    diamond.show(step, story.meanings[index]);
    lesson.focus({listing, step.line});
    for (const auto& [reg, holds] : story.meanings[index].written) {
      lesson.set({registers, reg}, holds == Holds::Callers ? "" : fmt::format("{:02x}", step.after[reg]),
                 role_of(holds));
      if (holds != Holds::Pointer || step.kind() == Kind::Computes) {
        lesson.focus({registers, reg});
      }
    }
    if (step.kind() == Kind::Stores) {
      lesson.focus({registers, step.instruction.r});
    }
    show_counts(lesson, step.so_far);
    const auto key = keys.find(index);
    if (key == keys.end()) {
      lesson.step(instruction_caption(story, index));
    } else {
      lesson.key_step(key->second.title, key->second.caption);
    }
  }
}

// The job that an instruction is part of. Loads and moves have none: they go with the job that follows.
enum class Job : uint8_t { None, Product, Doubling, Catchers, Sums, Storing };

Job job_of(const Meaning& meaning) {
  if (meaning.product >= 0 || meaning.result_byte >= 0) {
    return meaning.product >= 0 ? Job::Product : Job::Storing;
  }
  return meaning.purpose == Purpose::None           ? Job::None
         : meaning.purpose == Purpose::Doubles      ? Job::Doubling
         : meaning.purpose == Purpose::AddsCatchers ? Job::Catchers
                                                    : Job::Sums;
}

bool ends_job(const Story& story, int index) {
  int next = index + 1;
  while (next < story.length() && job_of(story.meanings[next]) == Job::None) {
    ++next;
  }
  const Job job = job_of(story.meanings[index]);
  return job != Job::None &&
         (next == story.length() || story.multiplies_at(next) || job_of(story.meanings[next]) != job);
}

int lane_of(const Executed& step, const Meaning& meaning) {
  return step.kind() == Kind::Loads || step.kind() == Kind::Stores ? 0
         : step.kind() == Kind::Multiplies                         ? 1
         : meaning.purpose != Purpose::None                        ? 2
                                                                   : 3;
}

void record_additions(Recorder& lesson, const Story& story) {
  Diamond diamond(lesson, {0, 0, 8, 9}, story.run, story.bricks);

  const int bars = lesson.add_view({
      .kind = ViewKind::Bars,
      .title = "The additions",
      .area = {8, 0, 4, 9},
      .cells = {{"Adding a product", {"0", "sum"}},
                {"Adding it again", {"0", "again"}},
                {"Doubling", {"0", "doubling"}},
                {"Carries and the rest", {"0", "catcher"}}},
  });
  const int lanes = lesson.add_view({.kind = ViewKind::Lanes,
                                     .title = "The latest cycles",
                                     .area = {0, 9, 12, 3},
                                     .row_labels = {"Memory", "Multiply", "Add", "Other"},
                                     .columns = 60});
  std::map<int, KeyStep> keys = key_steps(story);
  lesson.key_step(keys.at(-1).title, keys.at(-1).caption);
  std::array<int, 4> additions{};
  int first = 0;
  for (int index = 0; index < story.length(); ++index) {
    const Executed& step = story.run.executed[index];
    const Meaning& meaning = story.meanings[index];
    diamond.show(step, meaning);
    show_counts(lesson, step.so_far);
    if (step.body_cycles > 0) {
      const int start = static_cast<int>(step.so_far.body_cycles) - step.body_cycles;
      const std::string role = role_of(meaning);
      lesson.append(lanes, {.look = {"", role.empty() ? "helper" : role},
                            .area = {start, lane_of(step, meaning), step.body_cycles, 1}});
    }
    if (meaning.purpose != Purpose::None) {
      const int bar = std::min(static_cast<int>(meaning.purpose) - 1, 3);
      lesson.set_text({bars, bar}, std::to_string(++additions.at(bar)));
    }
    if (ends_job(story, index) || index + 1 == story.length()) {
      // Of the key steps since the last step, those about a single instruction are left out.
      const auto key = std::prev(keys.upper_bound(index));
      const bool is_key =
          key->first >= first && key->second.caption != instruction_caption(story, key->first);
      lesson.key_step(is_key ? key->second.title : "",
                      is_key ? key->second.caption : stretch_caption(story, first, index));
      first = index + 1;
    }
  }
}

Bytes operand_of(const lesson::Request& request, const std::string& name) {
  Bytes operand = request.operand(name, integer_from_hex);
  const int64_t bits = plugin::integer_at(request.point, "bits");
  if (std::ssize(operand) > bits / 8) {
    throw lesson::BadOperand(
        name, fmt::format("does not fit in {} bits: use at most {} hex digits", bits, bits / 4));
  }
  operand.resize(bits / 8);
  return operand;
}

}  // namespace

lesson::Trace trace_kernel(const lesson::Request& request) {
  const avr::Chip& chip = avr::chip_named(plugin::name_at(request.point, "target"));
  const Operands operands{operand_of(request, "a"),
                          request.operands.contains("b") ? operand_of(request, "b") : Bytes{}};
  const Story story = story_of(watch_run(request.point, chip, operands, request.code));

  Recorder lesson(roles());
  add_counters(lesson, chip);
  (request.chapter == kAdditionsChapter ? record_additions : record_instructions)(lesson, story);
  const std::string result = hex_of_integer(story.run.result);
  lesson::Trace trace =
      lesson.finish(request.code ? Point{} : request.point, request.operands, {{"result", result}});
  constexpr size_t kShownDigits = 39;
  const std::string number = request.number(result);
  trace.steps.back().caption.insert(
      0, fmt::format("It is {:.{}}{} ", number, kShownDigits, number.size() > kShownDigits ? "…" : "."));
  return trace;
}

}  // namespace mulbench::multiprecision
