#include "engine/gpu/batch_kernel.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/gpu/clock_check.h"
#include "engine/plugin/study.h"
#include "engine/support/lists.h"
#include "engine/support/sha256.h"

namespace mulbench::gpu {

namespace {

constexpr int64_t kUsualBlockSize = 128;
constexpr int64_t kWarp = 32;
// The kernels number operations in 32 bits, and step past the last by up to a whole grid.
constexpr int64_t kLargestBatch = int64_t{1} << 31;

int64_t integer_or(const Point& point, const std::string& axis, int64_t otherwise) {
  return point.contains(axis) ? plugin::integer_at(point, axis) : otherwise;
}

Condition on_a_gpu() {
  return {{kTargetAxis, {"cuda", "opencl"}}};
}

}  // namespace

Axis block_size_axis() {
  return {"block_size", "Block size",          "Threads in a block, or all of them if there are fewer",
          {},           IntegerRange{1, 1024}, {kUsualBlockSize},
          on_a_gpu()};
}

Axis device_axis() {
  return {"device", "Device", "Its number in `mulbench doctor`", {}, IntegerRange{0, 63}, {0}, on_a_gpu()};
}

Metric occupancy_metric() {
  return {"occupancy", "Occupancy",
          "%",         "On CUDA, the share of the card's threads that the point keeps resident",
          false,       Better::Higher};
}

std::vector<Metric> compiled_code_metrics() {
  return {{"spill_bytes", "CUDA spills", "bytes", "Compiled for sm_90"},
          {"frame_bytes", "CUDA stack frame", "bytes", "Of local memory for each thread, compiled for sm_90"},
          {"sass_instructions", "SASS, whole kernel", "instructions", "Compiled for sm_90"}};
}

std::vector<Reading> readings_of(const CudaImage& image, const std::string& kernel) {
  if (image.sass_architecture == 0) {
    return {};
  }
  const auto fixed = [](const char* metric, int64_t value) {
    return Reading{metric, static_cast<double>(value), Origin::Static};
  };
  const KernelResources resources = resources_of(image.ptxas_report, kernel);
  return {fixed("registers", resources.registers), fixed("spill_bytes", resources.spill_bytes),
          fixed("frame_bytes", resources.frame_bytes),
          fixed("sass_instructions", sass_instructions(cubin_of(image.fat_binary), kernel))};
}

Facts facts_of(const CudaImage& image) {
  std::string architectures = fmt::format("compute_{}", image.ptx_architecture);
  for (const int each : architectures_in(image.fat_binary)) {
    architectures += fmt::format(", sm_{}", each);
  }
  return {{"nvcc", std::string(image.nvcc_version)},
          {"architecture", architectures},
          {kCodeHashFact, sha256_hex(ptx_of(image.fat_binary))}};
}

Requirement target_requirement(const std::string& target, const Program& sample) {
  try {
    std::vector<std::string> names = target == "cuda" ? cuda_device_names() : opencl_device_names();
    if (target == "cuda") {
      require_cuda_device_for(sample, 0);
    }
    for (size_t number = 0; number < names.size(); ++number) {
      names[number] = fmt::format("device {}: {}", number, names[number]);
    }
    return {target, true, joined(names, "; ")};
  } catch (const std::runtime_error& error) {
    return {target, false, error.what()};
  }
}

std::unique_ptr<Device> open_device(const Point& point) {
  return (plugin::name_at(point, kTargetAxis) == "cuda" ? open_cuda_device
                                                        : open_opencl_device)(integer_or(point, "device", 0));
}

BatchKernel::BatchKernel(const Point& point, const TeamShape& shape, std::unique_ptr<Device> device,
                         const Program& program, const std::string& name)
    : shape_(shape),
      grid_(plugin::integer_at(point, kThreadsAxis), integer_or(point, "block_size", kUsualBlockSize),
            shape.lanes),
      device_(std::move(device)),
      kernel_(device_->load(program, name)),
      trusts_events_(events_keep_time(*device_)),
      sizer_(grid_.teams_to_fill(device_->info().resident_threads), grid_.teams()) {
  require_block_to_fit();
  resident_threads_ = kernel_->resident_threads(threads_in_block(), shared_bytes());
}

uint32_t BatchKernel::threads_in_block() const {
  return shape_.whole_warps ? (grid_.block_size() + kWarp - 1) / kWarp * kWarp : grid_.block_size();
}

// The lanes that are left over in a block get a workspace too.
uint32_t BatchKernel::shared_bytes() const {
  return (threads_in_block() + shape_.lanes - 1) / shape_.lanes * shape_.workspace_bytes;
}

void BatchKernel::require_block_to_fit() const {
  int64_t largest = kernel_->max_block_size();
  if (shape_.workspace_bytes > 0) {
    largest = std::min(largest, device_->info().shared_bytes / shape_.workspace_bytes * shape_.lanes);
  }
  if (threads_in_block() > largest) {
    throw Unavailable(
        fmt::format("a block of {} threads of this kernel needs more registers or shared memory than {} has; "
                    "use block_size={} or less",
                    grid_.block_size(), device_->info().name, largest));
  }
}

int64_t BatchKernel::resident_teams() const {
  return std::min(grid_.teams(),
                  std::max<int64_t>(resident_threads_ / threads_in_block(), 1) * grid_.teams_per_block());
}

std::vector<Reading> BatchKernel::readings() const {
  if (device_->info().architecture == 0) {
    return {};
  }
  const int64_t launched = grid_.blocks_for(grid_.teams()) * threads_in_block();
  return {{"occupancy",
           100 * static_cast<double>(std::min(launched, resident_threads_)) /
               static_cast<double>(device_->info().resident_threads),
           Origin::Modelled}};
}

Facts BatchKernel::facts() const {
  return {{"device", device_->info().name},
          {"driver", device_->info().driver},
          {"clock", trusts_events_ ? "the device's events"
                                   : "the host's, since the device's events disagreed with it"}};
}

// The host's time is longer by the launch. If it is much longer, the thread was late or the kernel had to
// wait.
cpu::Timing BatchKernel::time(const Launch& launch) {
  constexpr double kLongestLaunch = 0.002;
  double by_events = 0;
  const double by_host = cpu::time_of([&] { by_events = kernel_->run(launch); }).seconds;
  const bool agrees = by_events <= 1.02 * by_host && by_events >= by_host / 2 - kLongestLaunch;
  const double seconds = trusts_events_ && agrees && by_events > 0 ? by_events : by_host;
  return {seconds, seconds, trusts_events_ && !agrees};
}

BatchTime BatchKernel::run(std::span<const uint32_t> inputs, std::span<uint32_t> results, int64_t count,
                           const std::vector<uint32_t>& integers) {
  if (count > kLargestBatch) {
    throw Unavailable(fmt::format("the batch is too large for a GPU; use batch={} or less", kLargestBatch));
  }
  std::vector<std::unique_ptr<Buffer>> buffers;
  Launch launch{.block_size = threads_in_block(), .shared_bytes = shared_bytes()};
  const std::vector<size_t> sizes{inputs.size_bytes(), results.size_bytes(),
                                  static_cast<size_t>(shape_.scratch_bytes * count)};
  try {
    for (const size_t bytes : std::span(sizes).first(shape_.scratch_bytes > 0 ? 3 : 2)) {
      launch.buffers.push_back(buffers.emplace_back(device_->allocate(bytes)).get());
    }
    buffers[1]->write(std::as_bytes(results));
  } catch (const Unavailable& error) {
    throw Unavailable(fmt::format("a batch of {} takes {} MiB, and {}", count,
                                  ((sizes[0] + sizes[1] + sizes[2]) >> 20U) + 1, error.what()));
  }

  BatchTime spent;
  spent.copying_seconds = cpu::time_of([&] { buffers[0]->write(std::as_bytes(inputs)); }).seconds;
  const auto word = [](int64_t value) { return static_cast<uint32_t>(value); };
  for (int64_t first = 0; first < count;) {
    const int64_t size = std::min(sizer_.size(), count - first);
    launch.blocks = word(grid_.blocks_for(size));
    launch.integers = {word(count), word(first), word(first + size), word(grid_.teams())};
    launch.integers.insert(launch.integers.end(), integers.begin(), integers.end());
    const cpu::Timing timing = time(launch);
    sizer_.record(size, timing.seconds);
    spent.kernels += timing;
    first += size;
  }
  spent.copying_seconds += cpu::time_of([&] { buffers[1]->read(std::as_writable_bytes(results)); }).seconds;
  return spent;
}

}  // namespace mulbench::gpu
