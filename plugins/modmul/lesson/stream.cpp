// Three products as fast as a core takes them, with a lane for each block.
#include <fmt/core.h>

#include "engine/lesson/recorder.h"
#include "plugins/modmul/lesson/lesson.h"
#include "plugins/modmul/lesson/probe.h"
#include "plugins/modmul/oracle.h"

namespace mulbench::modmul {
namespace {

using lesson::Colour;

constexpr std::array kProducts{"a × a", "b × b", "a × b"};
constexpr std::array kResultTitles{"The first result", "The second result", "The third result"};

enum class Lane : uint8_t { Load, Multiplier, Adder, Corrector, Result };

// `newest` and `oldest` are the products that are under way.
std::string caption_of(const Cycle& cycle, int newest, int oldest, bool has_multiplier) {
  const Activity& activity = cycle.outputs.activity;
  if (newest < oldest) {
    return "The operands of the first product are loaded.";
  }
  const std::string loading = cycle.loads ? " The next operands are loaded." : "";
  if (!activity.multiplier) {
    return fmt::format("{} on {}.{}",
                       has_multiplier ? "The multiplier is idle while the adders work" : "The adder works",
                       kProducts.at(oldest), loading);
  }
  if (newest > oldest) {
    return fmt::format("The multiplier starts on {} while the adder still finishes {}.", kProducts.at(newest),
                       kProducts.at(oldest));
  }
  return fmt::format("The multiplier makes a pass for {}.{}", kProducts.at(newest), loading);
}

}  // namespace

lesson::Trace trace_stream(const Point& point, const Integer& modulus, const Operands& operands) {
  const std::array<Operands, kProducts.size()> pairs{
      {{operands.a, operands.a}, {operands.b, operands.b}, operands}};
  Probe probe(point);
  probe.driver().load_modulus(modulus);
  Stream stream;
  const std::vector<Cycle> cycles = probe.watch({}, [&] { stream = probe.driver().stream(pairs); });
  for (size_t pair = 0; pair < pairs.size(); ++pair) {
    check_product(pairs.at(pair), modulus, stream.results.at(pair));
  }

  lesson::Recorder board({{kProducts[0], kProducts[0], Colour::Sky},
                          {kProducts[1], kProducts[1], Colour::Amber},
                          {kProducts[2], kProducts[2], Colour::Green}});
  lesson::View view{.kind = lesson::ViewKind::Lanes,
                    .row_labels = {"Load", "Multiplier", "Adder", "Corrector", "Result"},
                    .columns = 17};
  for (size_t cycle = 0; cycle < cycles.size(); ++cycle) {
    view.column_labels.push_back(std::to_string(cycle));
  }
  const int lanes = board.add_view(view);
  const int elapsed = board.add_counter({"Cycle"});
  const int passes = board.add_counter({"Passes"});
  const int interval = board.add_counter({"Cycles per result", "cycles_per_result"});

  const bool has_multiplier = probe.strategy().has_multiplier;
  int loaded = 0;
  int finished = 0;
  int last_result = 0;
  for (int now = 0; now < std::ssize(cycles); ++now) {
    const Cycle& cycle = cycles[now];
    const Activity& activity = cycle.outputs.activity;
    const auto put = [&](bool happens, Lane lane, int product) {
      if (happens) {
        const char* name = kProducts.at(product);
        board.append(
            lanes,
            {"", {lane == Lane::Multiplier ? cycle.state : name, name}, {now, static_cast<int>(lane)}});
      }
    };
    put(cycle.outputs.result_valid, Lane::Result, finished);
    finished += cycle.outputs.result_valid ? 1 : 0;
    put(activity.multiplier, Lane::Multiplier, loaded - 1);
    put(activity.adder, Lane::Adder, finished);
    put(activity.corrector, Lane::Corrector, finished);
    put(cycle.loads, Lane::Load, loaded);
    board.set_count(elapsed, now);
    board.count(passes, activity.multiplier ? 1 : 0);
    if (!cycle.outputs.result_valid) {
      board.key_step(now == 0 ? "The first operands" : "",
                     caption_of(cycle, loaded - 1, finished, has_multiplier));
    } else if (finished == 1) {
      board.key_step(kResultTitles[0],
                     fmt::format("{} is ready, and {} is already under way.", kProducts[0], kProducts[1]));
    } else {
      board.set_count(interval, now - last_result);
      board.key_step(
          kResultTitles.at(finished - 1),
          fmt::format("A result comes every {} cycles{}.", now - last_result,
                      has_multiplier
                          ? fmt::format(", and in a long stream the multiplier works in {:.0f}% of them",
                                        100 * stream.multiplier_share)
                          : ""));
    }
    last_result = cycle.outputs.result_valid ? now : last_result;
    loaded += cycle.loads ? 1 : 0;
  }
  return board.finish(point, {{"a", operands.a.hex()}, {"b", operands.b.hex()}},
                      {{"result", stream.results.back().hex()}});
}

}  // namespace mulbench::modmul
