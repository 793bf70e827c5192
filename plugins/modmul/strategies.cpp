#include "plugins/modmul/strategies.h"

#include <algorithm>
#include <sstream>

#include <fmt/format.h>

#include "engine/plugin/study.h"
#include "plugins/modmul/moduli.h"

namespace mulbench::modmul {
namespace {

std::string rtl_file(const std::string& name) {
  return embedded_file("plugins/modmul/rtl/" + name);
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
       .make = [](int) { return choe_shin_core(); },
       .needs_papers_length = true},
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

Variant::Variant(const Point& point, const std::optional<UserCode>& code) {
  if (code) {
    if (code->imported) {
      throw plugin::Skip(code->file_name +
                         " was imported, and simulated Verilog can do anything that you can. Read it, and if "
                         "you accept it give it to --kernel as your own");
    }
    design_ = fpga_sim::design_of(*code);
    strategy_ = {.name = code->strategy, .top = design_.top};
    return;
  }
  strategy_ = strategy_named(plugin::name_at(point, kStrategyAxis));
  design_.top = strategy_.top;
  std::istringstream names(rtl_file(strategy_.top + ".f"));
  for (std::string name; names >> name;) {
    design_.sources.push_back({name, rtl_file(name)});
  }
  if (strategy_.make == montgomery_core) {
    word_bits_ = static_cast<int>(plugin::integer_at(point, "word_bits"));
    design_.parameters["WordBits"] = word_bits_;
  } else if (point.contains("max_bits")) {
    set_tuned_parameters(point);
  }
}

// Those that have the RTL's own values are left out, so that equal cores share a build and a synthesis.
void Variant::set_tuned_parameters(const Point& point) {
  max_bits_ = plugin::integer_at(point, "max_bits");
  const int64_t width = (max_bits_ | 1) / 2 + 4;
  if (max_bits_ < kMaxBits - 1) {
    design_.parameters["LargestModulus"] = max_bits_ | 1;
  }
  if (const int64_t row_bits = plugin::integer_at(point, "multiplier_bits"); row_bits < width) {
    design_.parameters["RowBits"] = row_bits;
  }
  if (const auto kind = std::ranges::find(kMultiplierKinds, plugin::name_at(point, "multiplier_kind")) -
                        kMultiplierKinds.begin();
      kind > 0) {
    design_.parameters["Multiplier"] = kind;
  }
  strategy_.make = design_.parameters.empty() ? strategy_.make : nullptr;
}

std::unique_ptr<Core> Variant::make_core() const {
  return is_built_on_demand() ? build_core(design_) : strategy_.make(word_bits_);
}

std::string Variant::objection_to(const Integer& modulus) const {
  const int bits = modulus.bit_length();
  if (strategy_.needs_papers_length && std::ranges::count(kModulusBits, bits) == 0) {
    return fmt::format("the modulus has {} bits, and the paper's core takes only {}: use another strategy",
                       bits, fmt::join(kModulusBits, ", "));
  }
  if (bits > max_bits_) {
    return fmt::format("the modulus has {} bits, and this core is built for max_bits={}", bits, max_bits_);
  }
  return strategy_.needs_odd_modulus && !modulus.is_odd()
             ? "the modulus is even, and Montgomery reduction needs an odd one: use another strategy"
             : "";
}

}  // namespace mulbench::modmul
