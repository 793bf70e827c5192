// One step of the GPU's ladder, with a step of the lesson for each round of its lanes.
#include <fmt/core.h>

#include "engine/support/lists.h"
#include "plugins/x25519/inputs.h"
#include "plugins/x25519/lesson/chapters.h"
#include "plugins/x25519/lesson/host_kernels.h"

namespace mulbench::x25519 {
namespace {

using lesson::Colour;

constexpr int kRoundsInSight = 19;  // all of one lane's, so that both sides have the same scale

std::string caption_of(const Round& round, bool swapped, bool four_lanes) {
  if (round.kind == RoundKind::Swap) {
    return swapped
               ? "This bit differs from the last, so the two points change places. A mask does it, with no "
                 "branch."
               : "This bit equals the last, so the points stay. The same instructions run, with a mask of "
                 "zeros.";
  }
  std::vector<std::string> formulas;
  formulas.reserve(round.jobs.size());
  for (const LaneJob& job : round.jobs) {
    formulas.push_back(job.name + " = " + job.expression);
  }
  const std::string work = joined(formulas, ",  ");
  const char* constant = work.find('c') == std::string::npos ? "" : " The curve's constant c is 121665.";
  if (!four_lanes) {
    return fmt::format("{}. {}{}", work,
                       round.kind == RoundKind::Multiply
                           ? "Products are the costly operations, and one lane takes them in turn."
                           : "This is cheap: it goes limb by limb.",
                       constant);
  }
  return fmt::format("{}. {}{}", work,
                     round.jobs.size() == 4
                         ? "None of the four needs another's result, so they take the time of one."
                         : "The other lanes wait: nothing else of this kind is ready.",
                     constant);
}

}  // namespace

lesson::Trace trace_step(const lesson::Request& request) {
  const Input input = input_of(request, Operation::ScalarMultiply);
  const bool four_lanes = request.variant == "four-lane";
  const auto bit = static_cast<int>(plugin::integer_at(request.point, "bit"));
  const WatchedLadderStep step =
      four_lanes ? watch_four_lane_step(input, bit) : watch_one_lane_step(input, bit);

  lesson::Recorder lesson({{"swap", "Swap", Colour::Grey},
                           {"add", "Add", Colour::Sky},
                           {"subtract", "Subtract", Colour::Pink},
                           {"multiply", "Multiply", Colour::Amber},
                           {"new", "New point", Colour::Green}});
  lesson::View tracks{.kind = lesson::ViewKind::Lanes,
                      .title = "Field operations, with time to the right",
                      .area = {0, 0, 10, 12},
                      .columns = kRoundsInSight};
  for (int lane = 0; lane < (four_lanes ? 4 : 1); ++lane) {
    tracks.row_labels.push_back(fmt::format("Lane {}", lane));
  }
  const int lanes = lesson.add_view(tracks);
  const std::vector<std::string> names{"x2", "z2", "x3", "z3"};
  lesson::View list = lesson::labelled(lesson::ViewKind::Registers, "The two points", {10, 0, 2, 12}, names);
  list.columns = 1;
  const int points = lesson.add_view(list);
  const std::map<RoundKind, int> counters{
      {RoundKind::Multiply, lesson.add_counter({"Multiply steps", "multiply_steps", Origin::Static})},
      {RoundKind::Add, lesson.add_counter({"Add steps", "add_steps", Origin::Static})},
      {RoundKind::Subtract, lesson.add_counter({"Subtract steps", "subtract_steps", Origin::Static})}};
  const auto show_point = [&](const std::string& name, const Element& value, const char* role) {
    lesson.set({points, static_cast<int>(index_of(names, name))}, to_integer_hex(value), role);
  };

  for (const auto& [name, value] : step.before) {
    // Until the swap, each lies in the other's place.
    show_point(step.swapped ? names[(index_of(names, name) + 2) % 4] : name, value, "");
  }
  lesson.key_step("One step", four_lanes
                                  ? "The same step, shared by four GPU threads. They all run the same "
                                    "instruction, so each round has one kind of operation."
                                  : fmt::format("The step for bit {} doubles the point x2/z2, and adds it to "
                                                "x3/z3. Here one GPU thread, or lane, does it all.",
                                                bit));
  constexpr std::array kRoles{"swap", "add", "subtract", "multiply"};
  int time = 0;
  for (const Round& round : step.rounds) {
    for (const LaneJob& job : round.jobs) {
      lesson.append(
          lanes, {job.name, {job.expression, kRoles.at(static_cast<size_t>(round.kind))}, {time, job.lane}});
      if (round.kind == RoundKind::Swap) {
        for (const std::string& name : {job.expression.substr(0, 2), job.expression.substr(3)}) {
          show_point(name, step.before.at(name), "");
        }
      } else if (step.after.contains(job.name)) {
        show_point(job.name, step.after.at(job.name), "new");
      }
    }
    if (round.kind != RoundKind::Swap) {
      lesson.count(counters.at(round.kind));
    }
    std::string title;
    if (++time == std::ssize(step.rounds)) {
      title = four_lanes ? "Four lanes are done" : "One lane is done";
    } else if (round.jobs.size() == 4 && lesson.total(counters.at(RoundKind::Multiply)) == 1) {
      title = "Four products at once";
    }
    lesson.key_step(title, caption_of(round, step.swapped, four_lanes));
  }
  const int64_t products = lesson.total(counters.at(RoundKind::Multiply));
  lesson.key_step(
      "The same two points",
      four_lanes ? fmt::format("Only {} products in turn, so one key is ready sooner. But lanes stand idle, "
                               "so a GPU that is full of keys gains nothing.",
                               products)
                 : fmt::format("{} products in turn, with no idle lane. All 255 steps and a division give "
                               "{}…",
                               products, to_rfc_hex(step.result).substr(0, 16)));
  return finish_checked(lesson, gpu_point(request.variant, Operation::ScalarMultiply), input, step.result);
}

}  // namespace mulbench::x25519
