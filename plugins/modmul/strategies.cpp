#include "plugins/modmul/strategies.h"

#include <algorithm>
#include <sstream>

#include "engine/plugin/study.h"

namespace mulbench::modmul {
namespace {

std::string rtl_file(const std::string& name) {
  static const std::map<std::string_view, std::string_view> kFiles{
#include "rtl_files.inc"
  };
  return std::string(kFiles.at(name));
}

const Strategy& strategy_named(const std::string& name) {
  const auto found = std::ranges::find(strategies(), name, &Strategy::name);
  if (found == strategies().end()) {
    throw std::invalid_argument("there is no strategy " + name);
  }
  return *found;
}

}  // namespace

const std::vector<Strategy>& strategies() {
  static const std::vector<Strategy> kStrategies{
      {.name = "choe-shin",
       .summary =
           "The paper's: Karatsuba and lazy reduction on one 264-bit multiplier, mu by Nikhilam division",
       .top = "choe_shin",
       .states = {"Idle", "Base", "Divide", "Gather", "Round", "Product", "Estimate", "Multiple", "Subtract",
                  "Correct"},
       .make = [](int) { return choe_shin_core(); }},
      {.name = "interleaved",
       .summary = "One bit of a in each cycle, reduced as it goes, with no multiplier",
       .top = "interleaved",
       .states = {"Idle", "Step"},
       .make = [](int) { return interleaved_core(); },
       .has_multiplier = false},
      {.name = "montgomery",
       .summary = "One word of a in every two cycles, and a second product to leave Montgomery form",
       .top = "montgomery",
       .states = {"Idle", "Seed", "Double", "Row", "Reduce", "Correct"},
       .make = montgomery_core,
       .needs_odd_modulus = true},
      {.name = "tuned",
       .summary = "Ours, on the paper's multiplier: a fold before Barrett, overlapped products, mu by Newton",
       .top = "tuned",
       .states = {"Idle", "Seed", "Single", "High", "Low", "Cross", "FoldHigh", "FoldLow", "Estimate",
                  "TakeLow", "TakeHigh", "Finish"},
       .make = [](int) { return tuned_core(); }}};
  return kStrategies;
}

Variant::Variant(const Point& point) : strategy_(&strategy_named(plugin::name_at(point, kStrategyAxis))) {
  if (strategy_->make == montgomery_core) {
    word_bits_ = static_cast<int>(plugin::integer_at(point, "word_bits"));
  }
}

fpga_sim::Design Variant::design() const {
  fpga_sim::Design design{strategy_->top};
  std::istringstream names(rtl_file(strategy_->top + ".f"));
  for (std::string name; names >> name;) {
    design.sources.push_back({name, rtl_file(name)});
  }
  if (word_bits_ > 0) {
    design.parameters["WordBits"] = word_bits_;
  }
  return design;
}

std::string Variant::objection_to(const Integer& modulus) const {
  return strategy_->needs_odd_modulus && !modulus.is_odd()
             ? "the modulus is even, and Montgomery reduction needs an odd one: use another strategy"
             : "";
}

}  // namespace mulbench::modmul
