#include <algorithm>

#include "engine/avr/findings.h"
#include "engine/avr/firmware/multiplier.h"
#include "engine/cpu/code_path.h"
#include "engine/plugin/input_checks.h"
#include "engine/plugin/openssl.h"
#include "plugins/modexp/formulas.h"
#include "plugins/modexp/study.h"

namespace mulbench::modexp {
namespace {

constexpr std::string_view kPublished =
#include "published.toml.inc"
    ;

Condition on_cpu() {
  return {{"target", {"cpu"}}};
}

Condition on_avr() {
  return {{"target", {kChip}}};
}

std::vector<Value> method_names() {
  std::vector<Value> names;
  for (const PaperMethod& method : paper_methods()) {
    names.emplace_back(method.name);
  }
  return names;
}

Axis strategy_axis() {
  Axis axis{kStrategyAxis, "Strategy", "How a product is reduced, and how the exponent is scanned"};
  for (const PaperMethod& method : paper_methods()) {
    axis.choices.push_back({method.name, method.summary});
  }
  axis.choices.insert(
      axis.choices.end(),
      {{"tuned",
        "Our fastest: Montgomery's, with dedicated squaring and windows. Its time depends on the exponent"},
       {"openssl",
        "CPU: the peer, by the faster of its two calls, with its Montgomery context made beforehand"},
       {"gmp", "CPU: the peer's mpz_powm"},
       {"tuned-constant-time", "CPU: one power in constant time, with fixed windows and a masked table"},
       {"tuned-batch", "CPU: eight powers at once in constant time, each with its own modulus and exponent"},
       {"openssl-pair", "CPU: the peer's two powers at once, in constant time"}});
  axis.defaults = method_names();
  axis.defaults.emplace_back("tuned");
  return axis;
}

std::vector<Axis> axes() {
  std::vector<Value> every_strategy;
  for (const Choice& choice : strategy_axis().choices) {
    every_strategy.emplace_back(choice.name);
  }
  return {
      strategy_axis(),
      {.name = "bits",
       .label = "Modulus size (bits)",
       .summary = "The length of the modulus and the base",
       .range = IntegerRange{128, kMaxBits, 32},
       .defaults = {512, 1024, 2048},
       .defaults_when = {{on_avr(), {128, 256, 512}}}},
      {.name = "exponent_bits",
       .label = "Exponent size (bits)",
       .summary = "Half of them are ones. The paper uses 512 and 160",
       .range = IntegerRange{1, kMaxBits},
       .defaults = {512},
       .defaults_when = {{on_avr(), {160}}}},
      {.name = "digit_bits",
       .label = "Digit width (bits)",
       .summary = "Of the paper's methods on the CPU. An AVR's digits have 8 bits",
       .choices = {{"8"}, {"16"}, {"32"}, {"64"}},
       .defaults = {"32"},
       .applies_when = {{"target", {"cpu"}}, {kStrategyAxis, method_names()}}},
      {.name = "delta",
       .label = "Delta (digits)",
       .summary = "How many top digits of a diminished-radix modulus are all ones",
       .range = IntegerRange{2, 256},
       .defaults = {2},
       .applies_when = {{kStrategyAxis, {"dr", "dr-cm"}}}},
      {.name = "form",
       .label = "Form",
       .summary = "How a single diminished-radix product is arranged",
       .choices = {{"figure-4",
                    "As the paper's Figure 4: the multiplicand is folded, and the sum only at the end"},
                   {"horner", "The sum is shifted and folded after each row, in less memory"}},
       .defaults = {"figure-4"},
       .applies_when = {{kStrategyAxis, {"dr", "dr-cm"}}}},
      {.name = "shape",
       .label = "Modulus shape",
       .summary = "What kind of modulus is drawn",
       .choices = {{"paper", "As in the paper: diminished for dr and dr-cm, and odd for the others"},
                   {"odd", "Random and odd"},
                   {"even", "Random and even"},
                   {"diminished", "Odd, with its top digits all ones: delta of them, or else two"}},
       .defaults = {"paper"},
       // It always applies. As a setting of the strategy, its values are timed in turns.
       .applies_when = {{kStrategyAxis, every_strategy}}},
      cpu::code_path_axis({"tuned", "tuned-constant-time", "tuned-batch"}),
      {.name = kThreadsAxis,
       .label = "Threads",
       .summary = "How many threads exponentiate at once, each on its own operands",
       .range = IntegerRange{1, 256},
       .defaults = {1},
       .applies_when = on_cpu()},
      avr::multiplier_axis({{"target", {kChip}}, {kStrategyAxis, {"tuned"}}}),
  };
}

std::vector<Metric> metrics() {
  return {
      plugin::standard_metric("time", "The inverse of the throughput. On AVR, the cycles at 16 MHz", true),
      plugin::standard_metric("throughput", "Exponentiations each second, over all threads"),
      plugin::standard_metric("cycles", "On AVR, from the function's entry through its ret", true),
      {"scratch", "Scratch memory", "bytes",
       "Written during a run, besides the base, the exponent, the modulus, the result and the stack", true},
      {"scratch_integers", "Scratch integers", "integers",
       "Scratch memory in integers of n+2 digits, as in Figure 5"},
      plugin::standard_metric("stack", "On AVR, at its deepest, with the return address"),
      plugin::standard_metric("flash", "On AVR, the function and all that it calls"),
      {"multiplications", "Digit multiplications", "multiplications", "In the whole power, without the setup",
       true},
      {"divisions", "Digit divisions", "divisions",
       "Of two digits by one, in the whole power, without the setup"},
      {"product_multiplications", "Product or pair multiplications", "multiplications",
       "In one modular product, or one pair of a common-multiplicand method"},
      {"product_divisions", "Product divisions", "divisions", "The most in one modular product"},
      {"subtracting_rows", "Rows that subtract", "%",
       "How often step 6 of Morita and Yang's method has something to subtract"},
      {"setup_multiplications", "Setup multiplications", "multiplications",
       "For constants and the way into Montgomery's form, which the paper's formulas leave out"},
      {"formula_ratio", "Count over the formula", "times",
       "The multiplications in a product over the paper's formula"},
      plugin::checked_inputs_metric(),
      avr::secret_branches_metric("the exponent"),
      avr::secret_addresses_metric("the exponent"),
  };
}

std::vector<ChartPreset> charts() {
  std::vector<Value> in_the_paper = method_names();
  std::erase(in_the_paper, Value("barrett"));
  std::vector<Value> timed_in_the_paper = in_the_paper;
  std::erase(timed_in_the_paper, Value("classical"));
  return {
      {.name = "time-memory",
       .label = "Time against scratch memory",
       .kind = ChartKind::Scatter,
       .metric = "time",
       .x_metric = "scratch",
       .log_scale = true,
       .sweep = {{"bits", {512}}}},
      {.name = "relative-time",
       .label = "Time relative to Montgomery, beside the paper",
       .kind = ChartKind::Bars,
       .metric = "time",
       .x_axis = "exponent_bits",
       .baseline = {{kStrategyAxis, "montgomery"}},
       .sweep = {{kStrategyAxis, timed_in_the_paper}, {"bits", {512}}, {"exponent_bits", {160, 512}}}},
      {.name = "formulas",
       .label = "Multiplications in a power, against the paper's formulas",
       .kind = ChartKind::Bars,
       .metric = "multiplications",
       .x_axis = kStrategyAxis,
       .sweep = {{kStrategyAxis, in_the_paper}, {"bits", {512}}, {"exponent_bits", {160}}}},
      {.name = "divisions",
       .label = "Divisions against the paper's formulas",
       .metric = "product_divisions",
       .x_axis = "bits",
       .sweep = {{kStrategyAxis, {"classical", "morita-yang"}},
                 {"bits", {128, 256, 512, 1024}},
                 {"exponent_bits", {16}}}},
      {.name = "multipliers",
       .label = "A power on AVR with each multiplier",
       .kind = ChartKind::Bars,
       .metric = "cycles",
       .x_axis = kMultiplierAxis,
       .series_axis = kMultiplierAxis,
       .sweep = {{"target", {kChip}},
                 {kStrategyAxis, {"tuned"}},
                 {"bits", {512}},
                 {kMultiplierAxis,
                  {"comba", "hybrid", "carry-catcher", "lazy-doubling", "operand-caching", "karatsuba",
                   "tuned"}}}},
      {.name = "peers",
       .label = "Time relative to OpenSSL",
       .kind = ChartKind::Bars,
       .metric = "time",
       .x_axis = "bits",
       .baseline = {{kStrategyAxis, "openssl"}},
       .sweep = {{kStrategyAxis, {"tuned", "openssl", "gmp"}}}},
      {.name = "constant-time",
       .label = "Constant-time powers, relative to OpenSSL",
       .kind = ChartKind::Bars,
       .metric = "time",
       .x_axis = "bits",
       .baseline = {{kStrategyAxis, "openssl"}},
       .sweep = {{kStrategyAxis, {"openssl", "openssl-pair", "tuned-constant-time", "tuned-batch"}},
                 {"bits", {1024}},
                 {"exponent_bits", {1024}}}},
  };
}

plugin::Labels labels() {
  return {{"morita-yang", "Morita-Yang"},
          {"montgomery-cm", "Montgomery CM"},
          {"dr", "DR"},
          {"dr-cm", "DR CM"},
          {"barrett", "Barrett"},
          {"figure-4", "of Figure 4"},
          {"horner", "of Horner"},
          {"paper", "as in the paper"},
          {"tuned-constant-time", "tuned constant-time"},
          {"openssl-pair", "OpenSSL pair"}};
}

StudyDescription describe_study() {
  StudyDescription study{
      .id = "modexp",
      .title = "Modular exponentiation in small memory",
      .summary =
          "Seven ways to multiply modulo a large number, by time and memory, on the host and on an AVR.",
      .axes = axes(),
      .metrics = metrics(),
      .size_axis = "bits",
      .literature = plugin::parse_literature(kPublished),
      .requirements = {{"oracle", true, openssl::version()}},
      .rank = 4,
      .charts = charts(),
      .code_suffixes = avr::kCodeSuffixes};
  std::ranges::copy(formula_figures(), std::back_inserter(study.literature.figures));
  return plugin::with_labels(std::move(study), labels());
}

}  // namespace

ModexpStudy::ModexpStudy()
    : TabledStudy(describe_study,
                  {{"cpu", "The host", cpu_target(), true},
                   {kChip, "A simulated 8-bit AVR with 4 KB of RAM", avr_target()}},
                  lesson_outline, trace_lesson) {}

}  // namespace mulbench::modexp
