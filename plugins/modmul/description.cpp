#include "engine/plugin/input_checks.h"
#include "engine/plugin/openssl.h"
#include "plugins/modmul/moduli.h"
#include "plugins/modmul/strategies.h"
#include "plugins/modmul/study.h"

namespace mulbench::modmul {
namespace {

constexpr std::string_view kPublished =
#include "published.toml.inc"
    ;

std::vector<Axis> axes() {
  Axis strategy{kStrategyAxis, "Strategy", "The multiplier core"};
  for (const Strategy& each : strategies()) {
    strategy.choices.push_back({each.name, each.summary});
    strategy.defaults.emplace_back(each.name);
  }
  Axis modulus{.name = "modulus",
               .label = "Modulus",
               .summary = "A curve's prime, or your own number in hex",
               .defaults = {"p192", "p224", "p256", "p384", "p521"},
               .hex_range = IntegerRange{kLeastBits, kMaxBits}};
  for (const NamedModulus& named : plugin::named_primes()) {
    modulus.choices.push_back({named.name, named.summary});
  }
  modulus.choices.push_back({"random", "An odd number of `bits` bits, from the seed"});
  const Condition tuned{{kStrategyAxis, {"tuned"}}};
  return {strategy,
          modulus,
          {.name = "bits",
           .label = "Modulus (bits)",
           .summary = "The length of the random modulus",
           .range = IntegerRange{kLeastBits, kMaxBits},
           .defaults = {256},
           .applies_when = {{"modulus", {"random"}}}},
          {.name = "word_bits",
           .label = "Word width (bits)",
           .summary = "How many bits of a the Montgomery core takes at a time",
           .range = IntegerRange{kWordStep, kMaxWordBits, kWordStep},
           .defaults = {32},
           .applies_when = {{kStrategyAxis, {"montgomery"}}}},
          {.name = "multiplier_kind",
           .label = "Multiplier",
           .summary = "How tuned forms a product",
           .choices = {{kMultiplierKinds[0], "Tiles of 24 x 17 bits, for DSP blocks"},
                       {kMultiplierKinds[1], "Booth's recoding and a carry-save tree"},
                       {kMultiplierKinds[2], "One level of Karatsuba, over Booth"}},
           .defaults = {kMultiplierKinds[0]},
           .applies_when = tuned},
          {.name = "multiplier_bits",
           .label = "Multiplier width (bits)",
           .summary = "How many bits of one factor it takes in a cycle, if that has so many",
           .range = IntegerRange{8, kFullMultiplier},
           .defaults = {kFullMultiplier},
           .applies_when = tuned},
          {.name = "max_bits",
           .label = "Largest modulus (bits)",
           .summary = "That the core is built for. A factor has about half as many",
           .range = IntegerRange{kLeastBits, kMaxBits},
           .defaults = {kMaxBits},
           .applies_when = tuned},
          {.name = "synthesis",
           .label = "Synthesis",
           .summary = "Whether to find the core's size. That takes minutes for a large core, the first time",
           .choices = {{"off", "Count cycles only"},
                       {"on", "LUTs on a Virtex-6"},
                       {"asic", "Gates and a clock rate at 180 nm, with nothing placed and no wires"}},
           .defaults = {"off"}},
          {.name = "clock_mhz",
           .label = "Clock (MHz)",
           .summary = "Assumed for the latency and the throughput. 0 is the core's own, from synthesis=asic",
           .range = IntegerRange{0, 5000},
           .defaults = {32},
           .defaults_when = {{{{"synthesis", {"asic"}}}, {0}}}}};
}

std::vector<Metric> metrics() {
  return {
      plugin::standard_metric(
          "cycles",
          "The clock edges after the one that loads the operands, up to the one that makes the result valid",
          true),
      {"multiply_cycles", "Multiply cycles", "cycles",
       "Those that form the product, before the reduction begins"},
      {"reduce_cycles", "Reduce cycles", "cycles", "The rest. For montgomery, leaving Montgomery form"},
      {"setup_cycles", "Set-up cycles", "cycles", "From loading a new modulus until operands can be loaded",
       true},
      {"setup_iterations", "Set-up iterations", "iterations",
       "Of Nikhilam division, of Newton's method, or of doubling towards R^2"},
      {"cycles_per_result", "Cycles per result", "cycles", "In a stream of independent products", true},
      {"multiplier_utilisation", "Multiplier utilisation", "%",
       "The share of a stream's cycles in which the multiplier works", false, Better::Higher},
      plugin::standard_metric("latency", "The cycles of one product, at the clock chosen", true),
      plugin::standard_metric("throughput", "Products each second in a stream, at the clock chosen"),
      plugin::standard_metric("time", "The inverse of the throughput"),
      {"luts", "LUTs", "LUTs",
       "From Yosys, for Virtex-6, not counting DSP blocks. Other tools give other counts"},
      {"flip_flops", "Flip-flops", "flip-flops", "From Yosys, for Virtex-6"},
      {"dsps", "DSP blocks", "blocks", "DSP48E1 blocks, from Yosys"},
      {"logic_depth", "Logic depth", "cells",
       "The most cells between two registers, from Yosys. It ranks designs, and gives no clock rate"},
      {"gates", "Gates", "gates", "The area of its standard cells, over that of a NAND of two inputs", true},
      {"max_clock", "Fastest clock", "Hz", "From static timing, with no wires", true, Better::Higher},
      {"gate_latency", "Gates x latency", "gate-ns", "The cost of one product in area and time"},
      plugin::checked_inputs_metric(),
  };
}

std::vector<ChartPreset> charts() {
  std::vector<Value> all_moduli;
  for (const NamedModulus& named : named_moduli()) {
    all_moduli.emplace_back(named.name);
  }
  const std::vector<Value> barrett_cores{"choe-shin", "tuned"};
  return {{.name = "cycles",
           .label = "Cycles of one product",
           .kind = ChartKind::Bars,
           .metric = "cycles",
           .log_scale = true},
          {.name = "phases",
           .label = "Multiplying and reducing",
           .kind = ChartKind::Stacked,
           .parts = {"multiply_cycles", "reduce_cycles"},
           .sweep = {{kStrategyAxis, barrett_cores}}},
          {.name = "setup",
           .label = "Set-up for each modulus",
           .kind = ChartKind::Bars,
           .metric = "setup_cycles",
           .log_scale = true,
           .sweep = {{kStrategyAxis, barrett_cores}, {"modulus", all_moduli}}},
          {.name = "area",
           .label = "Area against latency (ours from Yosys, the paper's from other tools)",
           .kind = ChartKind::Scatter,
           .metric = "luts",
           .x_metric = "latency",
           .log_scale = true,
           .show_peers = true,
           .sweep = {{"modulus", {"p256"}}, {"synthesis", {"on"}}}},
          {.name = "gates",
           .label = "Gates against latency at 180 nm",
           .kind = ChartKind::Scatter,
           .metric = "gates",
           .x_metric = "latency",
           .log_scale = true,
           .sweep = {{"modulus", {"p256"}},
                     {"multiplier_kind", {"booth"}},
                     {"multiplier_bits", {33, 66, 132, kFullMultiplier}},
                     {"synthesis", {"asic"}}},
           .featured = true}};
}

plugin::Labels labels() {
  return {{"choe-shin", "Choe-Shin"}, {"booth", "Booth"}, {"asic", "for 180 nm"}, {"on", "for an FPGA"}};
}

StudyDescription describe_study() {
  return plugin::with_labels(
      {.id = "modmul",
       .title = "Modular multipliers in hardware",
       .summary = "Multiplier cores for elliptic curves in SystemVerilog, simulated cycle by cycle.",
       .axes = axes(),
       .metrics = metrics(),
       .size_axis = "modulus",
       .literature = plugin::parse_literature(kPublished),
       .requirements = {{"oracle", true, openssl::version()}},
       .rank = 3,
       .charts = charts(),
       .code_suffixes = {".sv", ".v"}},
      labels());
}

}  // namespace

ModmulStudy::ModmulStudy()
    : TabledStudy(describe_study, {{"rtl", "SystemVerilog, simulated cycle by cycle", rtl_target()}},
                  lesson_outline, trace_lesson) {}

}  // namespace mulbench::modmul
