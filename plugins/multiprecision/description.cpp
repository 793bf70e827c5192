#include <algorithm>

#include "engine/avr/findings.h"
#include "engine/avr/kernels/kernels.h"
#include "engine/avr/user_program.h"
#include "engine/cpu/code_path.h"
#include "engine/gpu/batch_kernel.h"
#include "engine/plugin/input_checks.h"
#include "engine/plugin/moduli.h"
#include "engine/plugin/openssl.h"
#include "engine/suggest.h"
#include "engine/tool.h"
#include "plugins/multiprecision/inputs.h"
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
  rows.push_back({"cpu", "This machine's processor, on 64-bit words", cpu_target(), true});
  rows.push_back({"opencl", "An OpenCL device, on 32-bit words. On a CPU its times are emulated",
                  gpu_target(), true, ".cl"});
  rows.push_back({"cuda", "An NVIDIA GPU, on 32-bit words", gpu_target(), true, ".cu"});
  return rows;
}

Condition on_avr(Condition more) {
  for (const avr::Chip& chip : avr::chips()) {
    more[kTargetAxis].emplace_back(std::string(chip.name));
  }
  return more;
}

Condition on_cpu(Condition more = {}) {
  more[kTargetAxis] = {"cpu"};
  return more;
}

Condition on_gpu(Condition more = {}) {
  more[kTargetAxis] = {"cuda", "opencl"};
  return more;
}

Condition montgomery() {
  return {{"operation", {"montgomery"}}};
}

std::vector<Value> doubling(int64_t from, int64_t to) {
  std::vector<Value> values;
  for (; from < to; from *= 2) {
    values.emplace_back(from);
  }
  values.emplace_back(to);
  return values;
}

Axis strategy_axis() {
  Axis axis{kStrategyAxis, "Strategy", "How the products of bytes or words are ordered and added"};
  axis.choices = avr_strategies(Operation::Multiply);
  for (const Choice& each : axis.choices) {
    axis.defaults.emplace_back(each.name);
  }
  std::ranges::find(axis.choices, "tuned", &Choice::name)->summary =
      "Our fastest for the size and the target. On an AVR it runs in constant time.";
  std::ranges::find(axis.choices, "schoolbook", &Choice::name)->summary =
      "Row by row, with the sum in memory.";
  std::ranges::find(axis.choices, "karatsuba", &Choice::name)->summary =
      "Three half-size products or squares in place of four.";
  axis.choices.insert(axis.choices.end(),
                      {{"toom-3", "CPU: five third-size products in place of nine."},
                       {"ntt", "CPU: a number-theoretic transform modulo three primes."},
                       {"gmp", "CPU: the peer's mpn_mul_n and mpn_sqr."},
                       {"openssl", "CPU: the peer's BN_mul, BN_sqr and BN_mod_mul_montgomery."}});
  std::copy_n(avr_strategies(Operation::Montgomery).begin(), 3, std::back_inserter(axis.choices));
  axis.defaults_when = {
      {on_cpu(montgomery()), {"sos", "cios", "fips", "tuned", "openssl"}},
      {montgomery(), {"sos", "cios", "fips", "tuned"}},
      {on_gpu(), {"schoolbook", "comba", "karatsuba", "tuned"}},
      {on_cpu(), {"schoolbook", "comba", "karatsuba", "toom-3", "ntt", "tuned", "gmp", "openssl"}}};
  return axis;
}

Axis modulus_axis() {
  Axis axis{.name = kModulusAxis,
            .label = "Modulus",
            .summary = "Of Montgomery's product: a name, or an odd number in hex",
            .choices = {{"random", "Each input has its own, some with leading zeros or all ones"}},
            .defaults = {"random"},
            .applies_when = montgomery(),
            .hex_range = IntegerRange{1, 65536}};
  for (const plugin::NamedPrime& prime : plugin::named_primes()) {
    axis.choices.push_back({prime.name, prime.summary});
  }
  return axis;
}

Axis bits_axis() {
  Axis axis{.name = "bits",
            .label = "Operand size (bits)",
            .summary = "The length of each operand. An AVR takes up to 1024, and a GPU 128 to 8192",
            .range = IntegerRange{kBitStep, kMaxBits, kBitStep},
            .defaults = default_bits()};
  std::map<int, std::vector<Value>> moduli_by_size;
  for (const plugin::NamedPrime& prime : plugin::named_primes()) {
    moduli_by_size[(prime.bits + kBitStep - 1) / kBitStep * kBitStep].emplace_back(prime.name);
  }
  for (const auto& [bits, names] : moduli_by_size) {
    axis.defaults_when.push_back({{{kModulusAxis, names}}, {bits}});
  }
  axis.defaults_when.push_back({on_gpu(), {256, 1024}});
  axis.defaults_when.push_back({on_cpu(montgomery()), doubling(256, 4096)});
  axis.defaults_when.push_back({on_cpu(), {256, 1024, 4096, 16384, 65536, 262144}});
  return axis;
}

std::vector<Axis> axes() {
  return {{.name = "operation",
           .label = "Operation",
           .summary = "What the kernel computes",
           .choices = {{"square", "a * a"},
                       {"multiply", "a * b"},
                       {"montgomery", "a * b / 2^bits, modulo an odd number"}},
           .defaults = {"square"}},
          strategy_axis(),
          modulus_axis(),
          bits_axis(),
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
           .applies_when = on_avr({{kStrategyAxis, {"karatsuba"}}})},
          {.name = kFlashLimitAxis,
           .label = "Flash limit (bytes)",
           .summary = "The most flash that the kernel may take",
           .range = IntegerRange{1, kMaxFlashLimit},
           .defaults = {1024},
           .applies_when = {{kStrategyAxis, {"compact"}}}},
          cpu::code_path_axis(),
          {.name = kThreadsAxis,
           .label = "Threads",
           .summary = "How many threads multiply at once",
           .range = IntegerRange{1, 1 << 24},
           .defaults = {1},
           .applies_when = {{kTargetAxis, {"cpu", "cuda", "opencl"}}},
           .defaults_when = {{{{kTargetAxis, {"cuda"}}}, {131072}}, {on_gpu(), {16384}}}},
          {.name = kParallelAxis,
           .label = "Use of the threads",
           .summary = "Whether each thread makes its own products",
           .choices = {{"independent", "A product for each thread"},
                       {"split", "One product at a time, split among the threads"}},
           .defaults = {"independent"},
           .applies_when = on_cpu({{kStrategyAxis, {"ntt", "tuned"}}})},
          {.name = kLanesAxis,
           .label = "Lanes",
           .summary = "The threads of a GPU that share one number; 0 picks them by its size",
           .range = IntegerRange{0, 32},
           .defaults = {0},
           .applies_when = on_gpu()},
          gpu::block_size_axis(),
          gpu::device_axis()};
}

std::vector<Metric> metrics() {
  std::vector<Metric> all{
      {"body_cycles", "Body cycles", "cycles",
       "Without saving and restoring the caller's registers or the ret, as papers count", true},
      plugin::standard_metric("cycles", "From the function's entry through its ret", true),
      plugin::standard_metric("flash", "The size of the function", true),
      plugin::standard_metric("stack", "At its deepest, with the return address", true),
      {"registers", "Registers", "registers",
       "On an AVR, that the body reads or writes. On a GPU, for each thread, compiled for sm_90"},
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
      plugin::standard_metric(
          "time", "The inverse of the throughput. On an AVR, the cycles at the chip's clock", true),
      plugin::standard_metric("throughput", "Products each second, over all threads"),
      {kTransferTime, "Time with transfers", "s",
       "Of one product in a batch, with its copies to and from a GPU"},
      {"team_lanes", "Lanes used", "threads", "That shared one number"},
      gpu::occupancy_metric(),
      {"sass_per_product", "SASS, one product", "instructions",
       "Run by all of its lanes together, compiled for sm_90"},
      {"word_products", "Word products", "multiplications",
       "Of two 64-bit words, in one product by a plain strategy on the CPU", true},
      plugin::checked_inputs_metric(),
      avr::secret_branches_metric("an operand"),
      avr::secret_addresses_metric("an operand"),
  };
  const std::vector<Metric> compiled = gpu::compiled_code_metrics();
  all.insert(std::ranges::find(all, "sass_per_product", &Metric::name), compiled.begin(), compiled.end());
  return all;
}

std::vector<ChartPreset> charts() {
  const std::vector<Value> all_sizes = {64, 96, 128, 160, 192, 224, 256};
  const std::vector<Value> one_and_all =
      usable_cores() > 1 ? std::vector<Value>{1, std::min(usable_cores(), 256)} : std::vector<Value>{1};
  const auto multiplies = [](std::vector<Value> strategies, std::vector<Value> bits, Condition more = {}) {
    more.insert(
        {{"operation", {"multiply"}}, {kStrategyAxis, std::move(strategies)}, {"bits", std::move(bits)}});
    return on_cpu(more);
  };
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
          {.name = "small-code",
           .label = "1024 bits in little flash",
           .kind = ChartKind::Scatter,
           .metric = "cycles",
           .x_axis = kFlashLimitAxis,
           .x_metric = "flash",
           .show_peers = true,
           .sweep = {{kStrategyAxis, {"compact"}},
                     {"operation", {"square", "multiply"}},
                     {"bits", {1024}},
                     {kFlashLimitAxis, {256, 512, 1024, 2048, 4096, 8192, 16384}}}},
          {.name = "peers",
           .label = "Beside the best open code",
           .metric = "cycles",
           .x_axis = "bits",
           .baseline = {{kStrategyAxis, "tuned"}},
           .show_peers = true,
           .sweep = {{kStrategyAxis, {"lazy-doubling", "karatsuba", "tuned"}}, {"bits", all_sizes}}},
          {.name = "paper-and-peers",
           .label = "The paper and the peers, each by its own count",
           .metric = "body_cycles",
           .x_axis = "bits",
           .show_peers = true,
           .sweep = {{kStrategyAxis, {"lazy-doubling", "tuned"}}, {"bits", all_sizes}},
           .beside = "cycles"},
          {.name = "heat-map",
           .label = "Strategies by size",
           .kind = ChartKind::HeatMap,
           .metric = "cycles",
           .x_axis = "bits",
           .baseline = {{kStrategyAxis, "tuned"}},
           .sweep = {{"bits", all_sizes}}},
          {.name = "crossovers",
           .label = "Crossovers on this CPU",
           .metric = "time",
           .x_axis = "bits",
           .log_scale = true,
           .sweep = multiplies({"schoolbook", "karatsuba", "toom-3", "ntt", "tuned", "gmp"},
                               doubling(256, 1 << 20), {{kThreadsAxis, one_and_all}}),
           .only = {{kThreadsAxis, {1}}},
           .crossovers = {"schoolbook", "karatsuba", "toom-3", "ntt"},
           .featured = true},
          {.name = "gmp",
           .label = "Time relative to GMP",
           .metric = "time",
           .x_axis = "bits",
           .baseline = {{kStrategyAxis, "gmp"}},
           .log_scale = true,
           .sweep = multiplies({"karatsuba", "toom-3", "tuned", "gmp", "openssl"}, doubling(256, 1 << 20)),
           .only = {{kThreadsAxis, {1}}}},
          {.name = "word-products",
           .label = "Word products on the CPU",
           .metric = "word_products",
           .x_axis = "bits",
           .log_scale = true,
           .sweep = multiplies({"schoolbook", "karatsuba", "toom-3", "ntt"}, doubling(256, 1 << 20)),
           .only = {{kThreadsAxis, {1}}}},
          {.name = "speed-up",
           .label = "Speed-up from threads",
           .metric = "throughput",
           .x_axis = kThreadsAxis,
           .baseline = {{kThreadsAxis, 1}},
           .sweep = multiplies({"ntt", "tuned"}, {1 << 20},
                               {{kThreadsAxis, doubling(1, std::min(usable_cores(), 256))},
                                {kParallelAxis, {"independent", "split"}}})}};
}

std::vector<ChartPreset> with_gpu_charts(std::vector<ChartPreset> all) {
  const std::vector<Value> sizes{256, 1024, 2048, 4096, 8192};
  all.insert(all.end(), {{.name = "gpu-threads",
                          .label = "GPU throughput over threads",
                          .metric = "throughput",
                          .x_axis = kThreadsAxis,
                          .log_scale = true,
                          .sweep = {{kTargetAxis, {"cuda"}},
                                    {"operation", {"multiply"}},
                                    {"bits", {1024}},
                                    {kThreadsAxis, {256, 1024, 4096, 16384, 65536, 262144}}}},
                         {.name = "gpu-sizes",
                          .label = "GPU throughput over size",
                          .metric = "throughput",
                          .x_axis = "bits",
                          .series_axis = "operation",
                          .log_scale = true,
                          .sweep = {{kTargetAxis, {"cuda"}},
                                    {"operation", {"square", "multiply", "montgomery"}},
                                    {kStrategyAxis, {"tuned"}},
                                    {"bits", sizes}}},
                         {.name = "gpu-cpu",
                          .label = "GPU against CPU, with transfers",
                          .metric = kTransferTime,
                          .x_axis = "bits",
                          .series_axis = kTargetAxis,
                          .log_scale = true,
                          .sweep = {{kTargetAxis, {"cuda", "cpu"}},
                                    {"operation", {"multiply"}},
                                    {kStrategyAxis, {"tuned"}},
                                    {"bits", sizes}}}});
  return all;
}

std::vector<std::string> code_suffixes() {
  std::vector<std::string> suffixes = avr::kCodeSuffixes;
  suffixes.insert(suffixes.end(), {".cl", ".cu"});
  return suffixes;
}

plugin::Labels labels() {
  return {{"square", "squaring"},
          {"multiply", "multiplication"},
          {"montgomery", "Montgomery product"},
          {"independent", "independent threads"},
          {"split", "threads share a product"},
          {"toom-3", "Toom-3"},
          {"ntt", "NTT"},
          {"sos", "SOS"},
          {"cios", "CIOS"},
          {"fips", "FIPS"}};
}

StudyDescription describe_study() {
  return plugin::with_labels(
      {.id = "multiprecision",
       .title = "Multiprecision arithmetic",
       .summary = "Long products, squares and Montgomery products, on an AVR, the CPU or a GPU.",
       .axes = axes(),
       .metrics = metrics(),
       .size_axis = "bits",
       .literature = plugin::parse_literature(kPublished),
       .requirements = {{"oracle", true, openssl::version()}},
       .rank = 1,
       .charts = with_gpu_charts(charts()),
       .code_suffixes = code_suffixes()},
      labels());
}

}  // namespace

MultiprecisionStudy::MultiprecisionStudy()
    : TabledStudy(describe_study, targets(), lesson_outline, trace_lesson) {}

}  // namespace mulbench::multiprecision
