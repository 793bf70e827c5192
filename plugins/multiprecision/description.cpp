#include "engine/avr/findings.h"
#include "engine/avr/user_program.h"
#include "engine/plugin/input_checks.h"
#include "engine/plugin/openssl.h"
#include "plugins/multiprecision/strategies.h"
#include "plugins/multiprecision/study.h"

namespace mulbench::multiprecision {
namespace {

constexpr std::string_view kPublished =
#include "published.toml.inc"
    ;

std::vector<Value> default_bits() {
  return {64, 128, 160, 256, 320};
}

std::vector<plugin::TargetRow> targets() {
  std::vector<plugin::TargetRow> rows;
  for (const avr::Chip& chip : avr::chips()) {
    rows.push_back({std::string(chip.name), std::string(chip.summary), avr_target(default_bits())});
  }
  return rows;
}

std::vector<Axis> axes() {
  Axis strategy{kStrategyAxis, "Strategy", "How the byte products are ordered and added"};
  for (const Strategy& each : strategies()) {
    strategy.choices.push_back({each.name, each.summary});
    strategy.defaults.emplace_back(each.name);
  }
  return {{.name = "operation",
           .label = "Operation",
           .summary = "What the kernel computes",
           .choices = {{"square", "a * a"}, {"multiply", "a * b"}},
           .defaults = {"square"}},
          strategy,
          {.name = "bits",
           .label = "Operand size (bits)",
           .summary = "The length of each operand",
           .range = IntegerRange{kBitStep, kMaxBits, kBitStep},
           .defaults = default_bits()},
          {.name = "block_width",
           .label = "Block width (bytes)",
           .summary = "The hybrid method's d",
           .range = IntegerRange{1, avr::kernels::kMaxHybridWidth},
           .defaults = {avr::kernels::kMaxHybridWidth},
           .applies_when = {{kStrategyAxis, {"hybrid"}}}},
          {.name = "levels",
           .label = "Karatsuba levels",
           .summary = "How many times the operands are halved",
           .range = IntegerRange{1, 4},
           .defaults = {1},
           .applies_when = {{kStrategyAxis, {"karatsuba"}}}},
          {.name = kFlashLimitAxis,
           .label = "Flash limit (bytes)",
           .summary = "The most flash that the kernel may take",
           .range = IntegerRange{1, kMaxFlashLimit},
           .defaults = {1024},
           .applies_when = {{kStrategyAxis, {"compact"}}}}};
}

std::vector<Metric> metrics() {
  return {
      {"body_cycles", "Body cycles", "cycles",
       "Without saving and restoring the caller's registers or the ret, as papers count", true},
      plugin::standard_metric("cycles", "From the function's entry through its ret", true),
      plugin::standard_metric("flash", "The size of the function", true),
      plugin::standard_metric("stack", "At its deepest, with the return address", true),
      {"registers", "Registers", "registers", "That the body reads or writes"},
      {"add_adc", "Additions", "instructions", "add and adc in the body, with their aliases lsl and rol"},
      {"mul", "Multiplications", "instructions", "mul in the body"},
      {"load", "Loads", "instructions", "ld and ldd in the body"},
      {"store", "Stores", "instructions", "st and std in the body"},
      {"move", "Moves", "instructions", "mov and movw in the body"},
      {"other_cycles", "Other cycles", "cycles", "Spent on every other instruction in the body"},
      {"input_dependent", "Input-dependent time", "",
       "1 if the cycles differed between the inputs tried, else 0"},
      {"adcc_cycles", "ADCC body cycles", "cycles",
       "Body cycles if the paper's proposed ADCC saved one cycle for each mul, which is our reading of it"},
      {"adcc_saving", "ADCC saving", "%", "The share of the body cycles that ADCC would save", false,
       Better::Higher},
      plugin::checked_inputs_metric(),
      avr::secret_branches_metric("an operand"),
      avr::secret_addresses_metric("an operand"),
  };
}

std::vector<ChartPreset> charts() {
  const std::vector<Value> all_sizes = {64, 96, 128, 160, 192, 224, 256};
  return {{.name = "mix",
           .label = "Instruction mix",
           .kind = ChartKind::Stacked,
           .x_axis = "bits",
           .parts = {"add_adc", "mul", "load", "store", "move"},
           .sweep = {{"bits", {160}}}},
          {.name = "trade-off",
           .label = "Cycles against flash",
           .kind = ChartKind::Scatter,
           .metric = "cycles",
           .x_axis = kFlashLimitAxis,
           .x_metric = "flash",
           .show_peers = true,
           .sweep = {{"bits", {256}}, {kFlashLimitAxis, {192, 512, 1024, 2048, 3072, 4096}}}},
          {.name = "peers",
           .label = "Beside the best open code",
           .metric = "cycles",
           .x_axis = "bits",
           .baseline = {{kStrategyAxis, "tuned"}},
           .show_peers = true,
           .sweep = {{kStrategyAxis, {"lazy-doubling", "karatsuba", "tuned"}}, {"bits", all_sizes}}},
          {.name = "heat-map",
           .label = "Strategies by size",
           .kind = ChartKind::HeatMap,
           .metric = "cycles",
           .x_axis = "bits",
           .baseline = {{kStrategyAxis, "tuned"}},
           .sweep = {{"bits", all_sizes}}}};
}

StudyDescription describe_study() {
  return {.id = "multiprecision",
          .title = "Multiprecision arithmetic on AVR",
          .summary = "Long multiplication and squaring as machine code on a simulated 8-bit AVR.",
          .axes = axes(),
          .metrics = metrics(),
          .size_axis = "bits",
          .literature = plugin::parse_literature(kPublished),
          .requirements = {{"oracle", true, openssl::version()}},
          .rank = 1,
          .charts = charts(),
          .code_suffixes = avr::kCodeSuffixes};
}

}  // namespace

MultiprecisionStudy::MultiprecisionStudy()
    : TabledStudy(describe_study, targets(), lesson_outline, trace_lesson) {}

}  // namespace mulbench::multiprecision
