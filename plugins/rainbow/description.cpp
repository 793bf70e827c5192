#include <fmt/core.h>

#include "engine/avr/findings.h"
#include "engine/plugin/input_checks.h"
#include "plugins/rainbow/oracle/hash.h"
#include "plugins/rainbow/study.h"

namespace mulbench::rainbow {
namespace {

constexpr std::string_view kPublished =
#include "published.toml.inc"
    ;

const std::vector<Value>& paper_strategies() {
  static const std::vector<Value> kNames(kStrategyNames.begin(), kStrategyNames.end() - 1);
  return kNames;
}

std::vector<Axis> axes() {
  constexpr auto kChipKilobytes = static_cast<int64_t>(kChipFlash / 1024);
  return {
      {.name = "operation",
       .label = "Operation",
       .summary = "On a message of 32 bytes, hashing included",
       .choices = {{"sign", "Invert the secret maps, one layer at a time"},
                   {"verify", "Evaluate the public polynomials"}},
       .defaults = {"sign"}},
      {.name = kStrategyAxis,
       .label = "Strategy",
       .summary = "How bytes are multiplied in GF(256)",
       .choices = {{kStrategyNames[0], "Tower-field arithmetic on four bytes packed in a word"},
                   {kStrategyNames[1], "All 256 x 256 products in flash, as nine tables"},
                   {kStrategyNames[2], "Logarithms and antilogarithms"},
                   {kStrategyNames[3],
                    "Our best: assembly on the chip and AVX2 shuffles on cpu, signing with "
                    "no branch on secrets"}},
       .defaults = {kStrategyNames.begin(), kStrategyNames.end()}},
      {.name = "parameters",
       .label = "Parameters",
       .summary = "The numbers of vinegar and oil variables",
       .choices = {{"ic", "40, 24, 24: the paper's, set Ic of the first NIST round"},
                   {"small", "12, 8, 8: for quick demonstrations"}},
       .defaults = {"ic"}},
      {.name = "layout",
       .label = "Key layout",
       .summary = "How the public key's coefficients are arranged, in our reading of the paper's Figure 4",
       .choices = {{kLayoutNames[0], "(a) One polynomial after another, a row of its triangle at a time"},
                   {kLayoutNames[1], "(b) One polynomial after another, in full rows against the monomials"},
                   {kLayoutNames[2], "(c) One monomial after another, across the polynomials"}},
       .defaults = {kLayoutNames[2]},
       .applies_when = {{"operation", {"verify"}}, {kStrategyAxis, paper_strategies()}}},
      {.name = "flash_kb",
       .label = "Flash limit (KB)",
       .summary = "A larger image is skipped. 256 leaves the boot section free",
       .range = IntegerRange{1, kChipKilobytes},
       .defaults = {kChipKilobytes},
       .applies_when = {{"target", {kChip}}}}};
}

std::vector<Metric> metrics() {
  std::vector<Metric> metrics{
      plugin::standard_metric("cycles", "For one message on the chip, hashing included", true),
      plugin::standard_metric("time", "For one message: at 32 MHz on the chip, and measured on cpu", true),
      plugin::standard_metric("throughput", "Messages in a second"),
      plugin::standard_metric("flash", "The whole image: program, tables, index and key", true),
      {"flash_share", "Share of flash", "%", "Of the chip's 270,336 bytes"},
      {"program_flash", "Program", "bytes", "The code and its small tables"},
      {"sram", "Peak SRAM", "bytes", "Variables, and the stack at its deepest", true},
      plugin::standard_metric("stack", "At its deepest, with the return address"),
      {"cycles_without_hashing", "Cycles without hashing", "cycles", "The field arithmetic alone"},
      {"hash_cycles", "Hashing", "cycles", "SHA-256 of the message, and for the target, salt and vinegar"},
      {"affine_cycles", "Affine maps", "cycles", "Signing: the inverses of S and T"},
      {"layer_cycles", "Layers", "cycles", "Signing: putting the vinegar into each layer's equations"},
      {"gauss_cycles", "Gaussian elimination", "cycles", "Signing: solving both systems"},
      {"public_map_cycles", "Public map", "cycles", "Verifying: evaluating the polynomials"},
      {"vector_operations", "Vector operations", "operations",
       "Verifying: the public map's, on vectors of one byte for each variable, as in Figure 4"},
      {"flash_read_cycles", "Flash reads", "cycles", "Spent on lpm and elpm"},
      {"ram_cycles", "Loads and stores", "cycles", "Spent on RAM, with push and pop"},
      {"logic_cycles", "Logic", "cycles", "Spent on eor, and, or and com"},
      {"shift_cycles", "Shifts", "cycles", "Spent on shifts, rotations and swap"},
      {"arithmetic_cycles", "Arithmetic", "cycles", "Spent on sums and products, mostly of addresses"},
      {"move_cycles", "Moves", "cycles", "Spent on mov, movw, ldi, clr, in and out"},
      {"control_cycles", "Control", "cycles", "Spent on comparisons, branches, calls and returns"},
      {"input_dependent", "Input-dependent path", "",
       "1 if the instructions executed differed between the inputs tried, else 0"},
      plugin::checked_inputs_metric(),
      avr::secret_branches_metric("the secret key, in signing"),
      avr::secret_addresses_metric("the secret key, in signing")};
  for (const Capacity& capacity : kCapacities) {
    metrics.push_back(
        {capacity.metric, fmt::format("Fits {}", capacity.chip), "",
         fmt::format("1 if the image's sizes are within {} bytes of flash and {} of SRAM, else 0",
                     capacity.flash, capacity.sram),
         false, Better::Higher});
  }
  return metrics;
}

std::vector<ChartPreset> charts() {
  const std::vector<Value> both{"sign", "verify"};
  const auto bars = [](const char* name, const char* label, const char* metric, const char* x_axis,
                       Condition sweep) -> ChartPreset {
    return {.name = name,
            .label = label,
            .kind = ChartKind::Bars,
            .metric = metric,
            .x_axis = x_axis,
            .series_axis = kStrategyAxis,
            .sweep = std::move(sweep)};
  };
  const auto stacked = [](const char* name, const char* label, std::vector<std::string> parts,
                          const char* operation) -> ChartPreset {
    return {.name = name,
            .label = label,
            .kind = ChartKind::Stacked,
            .metric = "cycles",
            .x_axis = kStrategyAxis,
            .parts = std::move(parts),
            .sweep = {{"operation", {operation}}}};
  };
  const std::vector<std::string> mix(kWorkMetrics.begin(), kWorkMetrics.end());
  return {
      bars("table3-cycles", "Table 3: cycles", "cycles", "operation", {{"operation", both}}),
      bars("table3-flash", "Table 3: flash", "flash", "operation", {{"operation", both}}),
      stacked("sign-phases", "Phases of signing",
              {"layer_cycles", "affine_cycles", "gauss_cycles", "hash_cycles"}, "sign"),
      stacked("verify-phases", "Phases of verifying", {"public_map_cycles", "hash_cycles"}, "verify"),
      stacked("sign-mix", "Instruction mix of signing", mix, "sign"),
      stacked("verify-mix", "Instruction mix of verifying", mix, "verify"),
      bars("layouts", "Figure 4: key layouts", "cycles", "layout",
           {{"operation", {"verify"}},
            {kStrategyAxis, paper_strategies()},
            {"layout", {kLayoutNames.begin(), kLayoutNames.end()}}}),
      bars("cpu", "On this computer", "throughput", "operation", {{"target", {"cpu"}}, {"operation", both}})};
}

plugin::Labels labels() {
  return {{"sign", "signing"},        {"verify", "verifying"},        {"full-table", "full table"},
          {"log-table", "log table"}, {"by-monomial", "by monomial"}, {"ic", "Ic"}};
}

StudyDescription describe_study() {
  return plugin::with_labels(
      {.id = "rainbow",
       .title = "Rainbow signatures",
       .summary =
           "Multivariate signatures with a 192 KB key on an 8-bit chip. Rainbow is broken, and is here for "
           "study only.",
       .axes = axes(),
       .metrics = metrics(),
       .size_axis = "operation",
       .literature = plugin::parse_literature(kPublished),
       .requirements = {{"oracle", true, oracle_version()}},
       .rank = 5,
       .charts = charts()},
      labels());
}

}  // namespace

RainbowStudy::RainbowStudy()
    : TabledStudy(describe_study,
                  {{kChip, "The paper's chip, simulated; cycles are modelled from the manual", avr_target()},
                   {"cpu", "This computer, timed", cpu_target(), true}},
                  lesson_outline, trace_lesson) {}

}  // namespace mulbench::rainbow
