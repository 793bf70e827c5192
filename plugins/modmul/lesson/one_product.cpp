// One product: the datapath with its active blocks lit, over the waveform.
#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "engine/lesson/recorder.h"
#include "plugins/modmul/lesson/captions.h"
#include "plugins/modmul/lesson/lesson.h"
#include "plugins/modmul/lesson/probe.h"
#include "plugins/modmul/oracle.h"

namespace mulbench::modmul {
namespace {

using lesson::Colour;
using lesson::Shade;

constexpr int kWidestSinglePass = 256;
constexpr size_t kBlockDigits = 5;
constexpr size_t kWaveDigits = 3;
constexpr const char* kBitOfA = "top_bit";

// A block of the diagram. With `works` it also has a wire in the waveform, and with a register a bus.
struct Block {
  const char* role;
  std::string name;
  lesson::Area area;
  bool Activity::* works = nullptr;
  std::string register_name = {};
  std::string signal = {};
};

std::vector<Block> blocks_of(const Strategy& strategy) {
  const bool is_barrett = strategy.name == "choe-shin" || strategy.name == "tuned";
  std::vector<Block> blocks{{"operands", "a and b", {7, 0, 6, 3}}};
  if (strategy.has_multiplier) {
    blocks.push_back({"multiplier",
                      "Multiplier",
                      {14, 0, 6, 3},
                      &Activity::multiplier,
                      is_barrett ? "P" : "",
                      is_barrett ? "u_datapath.p_q" : ""});
  }
  const auto [name, signal] = !is_barrett                ? std::pair("T", "t_q")
                              : strategy.name == "tuned" ? std::pair("R", "u_datapath.r_q")
                                                         : std::pair("A", "u_datapath.a_q");
  blocks.push_back({"adder", "Adder", {21, 0, 6, 7}, &Activity::adder, name, signal});
  blocks.push_back({"corrector", "Corrector", {14, 4, 6, 3}, &Activity::corrector});
  blocks.push_back({"result", "Result", {0, 4, 13, 3}});
  if (is_barrett) {
    blocks.push_back({"side", "Side adder", {0, 0, 6, 3}, &Activity::side_adder});
  }
  return blocks;
}

class OneProduct {
 public:
  OneProduct(const Strategy& strategy, size_t cycles) : blocks_(blocks_of(strategy)) {
    lesson::View diagram{lesson::ViewKind::Grid, "", {0, 0, 12, 4}};
    std::vector<std::string> signals{"state"};
    for (const Block& block : blocks_) {
      const bool holds = !block.signal.empty();
      diagram.cells.push_back({block.name + (holds ? " → " + block.register_name : ""), {}, block.area});
      if (block.works != nullptr) {
        signals.push_back(block.name);
      }
      if (holds) {
        signals.push_back(block.register_name);
      }
    }
    signals.emplace_back("Result valid");
    for (int block = 0; block < index_of("result"); ++block) {
      diagram.links.push_back({block, block + 1});
    }
    if (const int side = index_of("side"); side < std::ssize(blocks_)) {
      diagram.links.insert(diagram.links.end(), {{0, side}, {side, 0}});
    }
    diagram_ = board_.add_view(diagram);
    lesson::View wave = labelled(lesson::ViewKind::Waveform, "", {0, 4, 12, 8}, signals);
    wave.columns = 6;
    wave.column_labels = {"load"};
    for (size_t cycle = 1; cycle + 1 < cycles; ++cycle) {
      wave.column_labels.push_back(fmt::format("cycle {}", cycle));
    }
    wave.column_labels.emplace_back("done");
    wave_ = board_.add_view(wave);
  }

  void load(const Cycle& cycle, const Operands& operands) {
    show(cycle);
    board_.set({diagram_, 0}, ends_of(operands.a.hex(), 2) + "·" + ends_of(operands.b.hex(), 2), "operands");
    board_.focus({diagram_, 0});
    board_.key_step("The operands",
                    "A clock edge loads a and b. Each column of the waveform is one cycle, and a grey "
                    "value is left over from earlier work.");
  }

  void work(const Cycle& cycle, const Narration& line) {
    const Activity& activity = cycle.outputs.activity;
    show(cycle);
    if (activity.multiplying) {
      board_.focus({diagram_, 0});
    }
    board_.count(cycles_);
    board_.count(activity.multiplying ? multiplying_ : reducing_);
    board_.count(passes_, activity.multiplier ? 1 : 0);
    board_.key_step(titles_.insert(line.title).second ? line.title : "", line.caption);
  }

  lesson::Trace finish(const Cycle& cycle, const Point& point, const Operands& operands) {
    const std::string result = cycle.outputs.result.hex();
    show(cycle);
    board_.set({diagram_, index_of("result")}, ends_of(result, 2 * kBlockDigits), "result");
    board_.focus({diagram_, index_of("result")});
    const int64_t passes = board_.total(passes_);
    board_.key_step("The result",
                    fmt::format("a × b mod M is ready after {} cycles, {}. OpenSSL gets the same number.",
                                board_.total(cycles_),
                                passes == 0 ? "with no multiplier at all"
                                            : fmt::format("{} of them with the multiplier at work", passes)));
    return board_.finish(point, {{"a", operands.a.hex()}, {"b", operands.b.hex()}}, {{"result", result}});
  }

 private:
  [[nodiscard]] int index_of(std::string_view role) const {
    return static_cast<int>(std::ranges::find(blocks_, role, &Block::role) - blocks_.begin());
  }

  void show(const Cycle& cycle) {
    int row = 0;
    board_.set({wave_, row++}, cycle.state, "state");
    for (int index = 0; index < std::ssize(blocks_); ++index) {
      const Block& block = blocks_[index];
      if (block.works == nullptr) {
        continue;
      }
      const bool works = cycle.outputs.activity.*block.works;
      const lesson::Place place{diagram_, index};
      board_.set({wave_, row++}, works ? "1" : "0", block.role);
      board_.set_role(place, works ? block.role : "");
      if (works) {
        board_.focus(place);
      }
      if (!block.signal.empty()) {
        const bool written = !board_.look(place).text.empty();
        board_.set({wave_, row++}, ends_of(cycle.during.at(block.signal), kWaveDigits),
                   written ? block.role : "stale");
        if (works) {
          board_.set_text(place, ends_of(cycle.after.at(block.signal), kBlockDigits));
        }
      }
    }
    board_.set({wave_, row}, cycle.outputs.result_valid ? "1" : "0", "result");
  }

  std::vector<Block> blocks_;
  std::set<std::string> titles_;  // that have had their key step
  lesson::Recorder board_{{{"operands", "Operands", Colour::Amber},
                           {"multiplier", "Multiplier", Colour::Blue, Shade::Solid},
                           {"adder", "Adder", Colour::Orange, Shade::Solid},
                           {"side", "Side adder", Colour::Olive, Shade::Solid},
                           {"corrector", "Corrector", Colour::Pink, Shade::Solid},
                           {"result", "Result", Colour::Green, Shade::Solid},
                           {"stale", "Left over", Colour::Grey},
                           {"state", "", Colour::Sky}}};
  int cycles_ = board_.add_counter({"Cycles", "cycles"});
  int multiplying_ = board_.add_counter({"Multiply", "multiply_cycles"});
  int reducing_ = board_.add_counter({"Reduce", "reduce_cycles"});
  int passes_ = board_.add_counter({"Passes"});
  int diagram_ = 0;
  int wave_ = 0;
};

}  // namespace

lesson::Trace trace_one_product(const Point& point, const Integer& modulus, const Operands& operands) {
  Probe probe(point);
  const Strategy& strategy = probe.strategy();
  std::vector<std::string> signals;
  for (const Block& block : blocks_of(strategy)) {
    if (!block.signal.empty()) {
      signals.push_back(block.signal);
    }
  }
  if (!strategy.has_multiplier) {
    signals.emplace_back(kBitOfA);
  }
  probe.driver().load_modulus(modulus);
  const std::vector<Cycle> cycles = probe.watch(
      signals, [&] { check_product(operands, modulus, probe.driver().multiply(operands).result); });

  OneProduct board(strategy, cycles.size());
  board.load(cycles.front(), operands);
  Moment moment{.strategy = strategy.name, .wide = modulus.bit_length() > kWidestSinglePass};
  for (const Cycle& cycle : std::span(cycles).subspan(1, cycles.size() - 2)) {
    moment.beat = cycle.state == moment.state ? moment.beat + 1 : 0;
    moment.state = cycle.state;
    moment.multiplying = cycle.outputs.activity.multiplying;
    moment.bit = !strategy.has_multiplier && cycle.during.at(kBitOfA) == "1";
    board.work(cycle, narrate(moment));
  }
  return board.finish(cycles.back(), point, operands);
}

}  // namespace mulbench::modmul
