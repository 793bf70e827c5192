

#include "engine/avr/findings.h"
#include "engine/avr/firmware/multiplier.h"
#include "engine/cpu/code_path.h"
#include "engine/gpu/batch_kernel.h"
#include "engine/plugin/input_checks.h"
#include "engine/plugin/openssl.h"
#include "engine/tool.h"
#include "plugins/x25519/checked_batch.h"
#include "plugins/x25519/study.h"

namespace mulbench::x25519 {
namespace {

constexpr std::string_view kPublished =
#include "published.toml.inc"
    ;

constexpr int64_t kMaxThreads = 1 << 24;

Condition on_host(Condition more = {}) {
  more["target"] = {"cpu"};
  return more;
}

Condition on_gpu(Condition more = {}) {
  more["target"] = {"cuda", "opencl"};
  return more;
}

Condition on_avr() {
  return {{"target", {kAvrTarget}}};
}

Condition timed() {
  return {{"target", {"cuda", "opencl", "cpu"}}};
}

// The first choice is the default.
Axis axis_of_names(const char* name, const char* label, const char* summary, std::vector<Choice> choices,
                   Condition applies_when = {}) {
  const Value first = choices.front().name;
  return {name, label, summary, std::move(choices), std::nullopt, {first}, std::move(applies_when)};
}

Axis strategy_axis() {
  Axis axis = axis_of_names(
      kStrategyAxis, "Strategy", "The algorithm, and how it is spread over threads",
      {{"serial", "The thesis's ladder on 10 limbs, one thread for each operation"},
       {"ten-lane", "GPU: each field product spread over ten threads (Algorithm 13)"},
       {"four-lane", "GPU: each ladder step spread over four threads (Table 6)"},
       {"tuned",
        "Our fastest, in constant time: PTX carry chains on a GPU, IFMA or mulx on the CPU, "
        "assembly on an AVR"},
       {"tuned-batch", "CPU: eight operations at once with IFMA, or four with AVX2, in constant time"},
       {"openssl", "CPU: the peer, with its context reused"},
       {"libsodium", "CPU: the peer"},
       {"double-and-add", "CPU: from the thesis's survey. Its time depends on the key"},
       {"sliding-window", "CPU: from the thesis's survey. Its time depends on the key"},
       {"wnaf", "CPU: from the thesis's survey. Its time depends on the key"},
       {"dynamic", "CUDA: four-lane, with each ladder step launched from the device (section 3.4)"}});
  axis.defaults = {"serial", "ten-lane", "four-lane", "tuned"};
  axis.defaults_when = {{on_avr(), {"tuned"}},
                        {on_host({{"operation", {"field-multiply"}}}), {"serial", "tuned", "tuned-batch"}},
                        {on_host(),
                         {"serial", "tuned", "tuned-batch", "openssl", "libsodium", "double-and-add",
                          "sliding-window", "wnaf"}}};
  return axis;
}

Axis threads_axis() {
  std::vector<Value> host;
  const int64_t cores = usable_cores();
  for (int64_t threads = 1; threads < cores; threads *= 2) {
    host.emplace_back(threads);
  }
  host.emplace_back(cores);
  Axis axis{.name = kThreadsAxis,
            .label = "Threads",
            .summary = "How many threads run, on the host or the GPU",
            .range = IntegerRange{1, kMaxThreads},
            .defaults = {128, 512, 2048, 8192, 32768, 131072},
            .applies_when = timed(),
            .defaults_when = {{on_host(), host}}};
  // A GPU's thread counts would keep a CPU that stands in for one busy for minutes.
  if (!opencl_has_a_gpu()) {
    axis.defaults_when.push_back({{{"target", {"opencl"}}}, {128, 256}});
  }
  return axis;
}

std::vector<Axis> axes() {
  const Condition serial = on_gpu({{kStrategyAxis, {"serial"}}});
  const std::vector<Choice> on_off_or_left{
      {"on", "Always"}, {"off", "Never"}, {"compiler", "As the compiler chooses"}};
  return {
      axis_of_names("operation", "Operation", "What is timed",
                    {{"scalar-multiply", "X25519, as in RFC 7748"},
                     {"field-multiply", "One product modulo 2^255 - 19"}}),
      strategy_axis(),
      threads_axis(),
      gpu::block_size_axis(),
      {"batch",
       "Batch",
       "Operations that the threads share; 0 takes enough to time well",
       {},
       IntegerRange{0, kMaxBatch},
       {0},
       timed()},
      gpu::device_axis(),
      axis_of_names("layout", "Layout", "How operands lie in device memory",
                    {{"coalesced", "Neighbouring threads read neighbouring words"},
                     {"strided", "Each operand is in one piece"}},
                    on_gpu()),
      axis_of_names("unroll", "Unroll", "Whether the field code's loops are unrolled", on_off_or_left,
                    serial),
      axis_of_names("inline", "Inline", "Whether the field functions are inlined", on_off_or_left, serial),
      axis_of_names(
          "swap", "Swap", "How the ladder swaps its points",
          {{"masked", "In constant time"}, {"branching", "With a branch on the key, as in Algorithm 11"}},
          serial),
      axis_of_names("padding", "Padding", "Whether shared memory is padded against bank conflicts",
                    {{"on"}, {"off"}}, on_gpu({{kStrategyAxis, {"ten-lane"}}})),
      axis_of_names("inversion", "Inversion", "How a field element is inverted",
                    {{"fermat", "By raising it to p - 2"}, {"euclid", "By the extended Euclidean algorithm"}},
                    on_host({{"operation", {"scalar-multiply"}},
                             {kStrategyAxis, {"serial", "double-and-add", "sliding-window", "wnaf"}}})),
      cpu::code_path_axis({"tuned", "tuned-batch"}),
      avr::multiplier_axis(on_avr())};
}

std::vector<Metric> metrics() {
  std::vector<Metric> all{
      plugin::standard_metric("throughput", "Operations each second, over all threads", true),
      plugin::standard_metric("time", "The inverse of the throughput. On AVR, the cycles at 16 MHz"),
      plugin::standard_metric(
          "latency",
          "One operation from start to end: the batch time over the rounds of the resident threads", true),
      {"batch_time", "Batch time", "s", "On a GPU, of the kernels alone, from device events", false,
       Better::Lower, "operations"},
      {"transfer_batch_time", "Batch time with transfers", "s", "With the copies to and from the device",
       false, Better::Lower, "operations"},
      {"operations", "Operations", "operations", "In each timed batch", true, Better::Higher, "operations"},
      plugin::standard_metric("cycles", "On AVR, from the function's entry through its ret", true),
      plugin::standard_metric("flash", "On AVR, the function and all that it calls"),
      plugin::standard_metric("stack", "On AVR, at its deepest. No other RAM is used"),
      {"field_multiplies", "Field multiplies", "operations",
       "In one scalar multiplication; the mean of up to 16"},
      {"field_squares", "Field squares", "operations", "In one scalar multiplication; the mean of up to 16"},
      {"field_additions", "Field additions", "operations",
       "With subtractions, in one scalar multiplication; the mean of up to 16"},
      {"field_inversions", "Field inversions", "operations",
       "In one scalar multiplication; the mean of up to 16"},
      {"recovery_multiplies", "Multiplies to recover y", "operations",
       "With squares; not timed, nor in the other counts"},
      {"multiply_steps", "Multiply steps", "steps", "One after another in a ladder step"},
      {"add_steps", "Add steps", "steps", "One after another in a ladder step"},
      {"subtract_steps", "Subtract steps", "steps", "One after another in a ladder step"},
      {"registers", "CUDA registers", "registers", "For each thread, compiled for sm_90"},
      {"sass_per_multiply", "SASS, field multiply", "instructions", "Compiled for sm_90"},
      {"sass_per_square", "SASS, field square", "instructions", "Compiled for sm_90"},
      {"sass_per_step", "SASS, ladder step", "instructions", "Compiled for sm_90"},
      {"calls", "Function calls", "calls", "In the thesis's own source. We have no counterpart"},
      plugin::checked_inputs_metric(),
      avr::secret_branches_metric("the key, or in a field product on an operand"),
      avr::secret_addresses_metric("the key, or in a field product on an operand"),
      gpu::occupancy_metric(),
  };
  const std::vector<Metric> compiled = gpu::compiled_code_metrics();
  all.insert(std::ranges::find(all, "sass_per_multiply", &Metric::name), compiled.begin(), compiled.end());
  return all;
}

ChartPreset multipliers_chart() {
  Condition sweep = on_avr();
  for (const Choice& choice : avr::multiplier_axis({}).choices) {
    sweep[kMultiplierAxis].emplace_back(choice.name);
  }
  return {.name = "multipliers",
          .label = "A key exchange on AVR with each multiplier",
          .kind = ChartKind::Bars,
          .metric = "cycles",
          .x_axis = kMultiplierAxis,
          .series_axis = kMultiplierAxis,
          .show_peers = true,
          .sweep = sweep};
}

plugin::Labels labels() {
  return {{"scalar-multiply", "scalar multiplication"},
          {"field-multiply", "field multiplication"},
          {"ten-lane", "ten lanes"},
          {"four-lane", "four lanes"},
          {"sliding-window", "sliding window"},
          {"wnaf", "wNAF"},
          {"dynamic", "dynamic parallelism"},
          {"compiler", "left to the compiler"},
          {"fermat", "by Fermat"},
          {"euclid", "by Euclid"}};
}

StudyDescription describe_study() {
  return plugin::with_labels(
      {.id = "x25519",
       .title = "X25519 on GPU, CPU and AVR",
       .summary = "Curve25519 key exchange in CUDA and OpenCL, on the host, and on an 8-bit AVR.",
       .axes = axes(),
       .metrics = metrics(),
       .size_axis = kThreadsAxis,
       .literature = plugin::parse_literature(kPublished),
       .requirements = {{"oracle", true, openssl::version()}},
       .rank = 2,
       .charts = {multipliers_chart()},
       .code_suffixes = avr::kCodeSuffixes},
      labels());
}

}  // namespace

X25519Study::X25519Study()
    : TabledStudy(
          describe_study,
          {{"cuda", "An NVIDIA GPU", gpu_target("cuda"), true},
           {"opencl", "Any OpenCL device. On a CPU its times are emulated", gpu_target("opencl"), true},
           {"cpu", "The host", cpu_target(), true},
           {kAvrTarget, "A simulated 8-bit AVR, as on an Arduino Mega", avr_target()}},
          lesson_outline, trace_lesson) {}

}  // namespace mulbench::x25519
