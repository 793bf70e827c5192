#include "plugins/x25519/gpu/gpu_target.h"

#include <algorithm>
#include <cstring>

#include <fmt/format.h>

#include "engine/files.h"
#include "engine/gpu/device.h"
#include "engine/gpu/launch_plan.h"
#include "engine/support/lists.h"
#include "engine/support/sha256.h"
#include "plugins/x25519/gpu/step_counts.h"
#include "plugins/x25519/gpu/variant.h"
#include "plugins/x25519/study.h"

namespace mulbench::x25519 {
namespace {

constexpr int64_t kDefaultBlockSize = 128;
// The kernels number operations in 32 bits, and step past the last by up to a whole grid.
constexpr int64_t kLargestBatch = int64_t{1} << 31;
constexpr size_t kElementWords = 8;

int64_t integer_or(const Point& point, const std::string& axis, int64_t otherwise) {
  return point.contains(axis) ? plugin::integer_at(point, axis) : otherwise;
}

// The order of a batch's words in device memory. It mirrors position() in kernels/task.cuh.
struct Layout {
  bool strided;
  size_t count;

  [[nodiscard]] size_t position(size_t index, size_t word, size_t words_per_operation) const {
    return strided ? index * words_per_operation + word : word * count + index;
  }

  [[nodiscard]] std::vector<uint32_t> pack(std::span<const Input> inputs) const {
    std::vector<uint32_t> words(2 * kElementWords * count);
    for (size_t index = 0; index < count; ++index) {
      for (size_t word = 0; word < 2 * kElementWords; ++word) {
        const Element& operand = word < kElementWords ? inputs[index].first : inputs[index].second;
        std::memcpy(&words[position(index, word, 2 * kElementWords)], &operand[4 * (word % kElementWords)],
                    4);
      }
    }
    return words;
  }

  void unpack(std::span<const uint32_t> words, std::span<Element> results) const {
    for (size_t index = 0; index < count; ++index) {
      for (size_t word = 0; word < kElementWords; ++word) {
        std::memcpy(&results[index][4 * word], &words[position(index, word, kElementWords)], 4);
      }
    }
  }
};

class GpuImplementation : public Implementation {
 public:
  explicit GpuImplementation(const Point& point)
      : point_(point),
        is_cuda_(plugin::name_at(point, "target") == "cuda"),
        variant_(point),
        grid_(plugin::integer_at(point, "threads"), integer_or(point, "block_size", kDefaultBlockSize),
              variant_.lanes),
        device_((is_cuda_ ? gpu::open_cuda_device : gpu::open_opencl_device)(integer_or(point, "device", 0))),
        kernel_(device_->load(is_cuda_ ? cuda_program() : opencl_program(), variant_.kernel)),
        sizer_(grid_.teams_to_fill(device_->info().resident_threads), grid_.teams()) {
    require_block_to_fit();
  }

  BatchCost run(std::span<const Input> inputs, std::span<Element> results) override {
    if (inputs.empty() || results.size() != inputs.size()) {
      throw std::invalid_argument("a batch needs one input or more, and room for as many results");
    }
    if (std::ssize(inputs) > kLargestBatch) {
      throw plugin::Skip(
          fmt::format("the batch is too large for a GPU; use batch={} or less", kLargestBatch));
    }
    try {
      return run_batch(inputs, results);
    } catch (const gpu::Unavailable& error) {
      throw plugin::Skip(error.what());
    }
  }

  [[nodiscard]] Origin timing_origin() const override {
    return device_->info().is_gpu ? Origin::Measured : Origin::Emulated;
  }

  [[nodiscard]] int64_t concurrency() const override { return grid_.teams(); }

  [[nodiscard]] Facts environment() const override {
    Facts facts = is_cuda_ ? Facts{}
                           : Facts{{"compiler_options", opencl_program().options},
                                   {kCodeHashFact, sha256_hex(opencl_listing())}};
    facts.merge(compiled_environment(point_));
    facts["device"] = device_->info().name;
    facts["driver"] = device_->info().driver;
    return facts;
  }

  void keep(const std::filesystem::path& directory) const override {
    if (!is_cuda_) {
      write_file(directory / "x25519.cl", opencl_listing());
    }
  }

 private:
  [[nodiscard]] gpu::Program cuda_program() const {
    const std::optional<gpu::CudaImage> image = variant_.cuda_image();
    if (!image) {
      throw plugin::Skip(
          "this combination is not compiled for CUDA; change only one of layout, unroll, inline, swap and "
          "padding from its default, or use target=opencl");
    }
    return {.code = image->fat_binary, .oldest_architecture = image->ptx_architecture};
  }

  [[nodiscard]] gpu::Program opencl_program() const {
    return {.code = opencl_source(), .options = "-cl-std=CL1.2 " + variant_.definitions()};
  }

  [[nodiscard]] std::string opencl_listing() const {
    const gpu::Program program = opencl_program();
    return fmt::format("// Built with {}\n\n{}", program.options, program.code);
  }

  void require_block_to_fit() const {
    int64_t largest = kernel_->max_block_size();
    if (variant_.workspace_bytes > 0) {
      const int64_t teams = device_->info().shared_bytes / variant_.workspace_bytes;
      largest = std::min(largest, teams * variant_.lanes);
    }
    if (grid_.block_size() > largest) {
      throw plugin::Skip(fmt::format(
          "a block of {} threads of this kernel needs more registers or shared memory than {} has; use "
          "block_size={} or less",
          grid_.block_size(), device_->info().name, largest));
    }
  }

  BatchCost run_batch(std::span<const Input> inputs, std::span<Element> results) {
    const Layout layout{variant_.has("LAYOUT_STRIDED"), inputs.size()};
    const std::vector<uint32_t> input_words = layout.pack(inputs);
    const std::unique_ptr<gpu::Buffer> input_buffer = device_->allocate(inputs.size_bytes());
    const std::unique_ptr<gpu::Buffer> result_buffer = device_->allocate(results.size_bytes());
    // No result is all ones, so one that the kernel fails to write cannot pass on an earlier run's answer.
    std::vector<uint32_t> result_words(kElementWords * results.size(), ~0U);
    result_buffer->write(std::as_bytes(std::span(result_words)));

    BatchCost cost{.other = compiled_};
    cost.copying_seconds =
        cpu::time_of([&] { input_buffer->write(std::as_bytes(std::span(input_words))); }).seconds;
    // The device keeps its own time, whatever becomes of the thread that waits for it.
    cost.timing.seconds = cost.timing.busy_seconds =
        launch_all(*input_buffer, *result_buffer, std::ssize(inputs));
    cost.copying_seconds +=
        cpu::time_of([&] { result_buffer->read(std::as_writable_bytes(std::span(result_words))); }).seconds;
    layout.unpack(result_words, results);

    if (variant_.is_ladder()) {
      std::ranges::copy(step_counts(variant_), std::back_inserter(cost.other));
    }
    return cost;
  }

  // Returns the kernels' seconds.
  double launch_all(const gpu::Buffer& inputs, const gpu::Buffer& results, int64_t count) {
    const auto word = [](int64_t value) { return static_cast<uint32_t>(value); };
    // The lanes that are left over in a block get a workspace too.
    const int64_t workspaces = (grid_.block_size() + variant_.lanes - 1) / variant_.lanes;
    double total = 0;
    for (int64_t first = 0; first < count;) {
      const int64_t size = std::min(sizer_.size(), count - first);
      const double seconds =
          kernel_->run({.blocks = word(grid_.blocks_for(size)),
                        .block_size = word(grid_.block_size()),
                        .shared_bytes = word(workspaces * variant_.workspace_bytes),
                        .buffers = {&inputs, &results},
                        .integers = {word(count), word(first), word(first + size), word(grid_.teams())}});
      sizer_.record(size, seconds);
      total += seconds;
      first += size;
    }
    return total;
  }

  Point point_;
  bool is_cuda_;
  Variant variant_;
  gpu::Grid grid_;
  std::unique_ptr<gpu::Device> device_;
  std::unique_ptr<gpu::Kernel> kernel_;
  gpu::LaunchSizer sizer_;
  std::vector<Reading> compiled_ = compiled_metrics(point_);
};

class GpuTarget : public BatchTarget {
 public:
  explicit GpuTarget(std::string name) : BatchTarget(open_gpu, kOneWarp), name_(std::move(name)) {}

  [[nodiscard]] std::vector<Requirement> requirements() const override {
    DeviceList devices = list_devices(name_);
    for (size_t number = 0; number < devices.names.size(); ++number) {
      devices.names[number] = fmt::format("device {}: {}", number, devices.names[number]);
    }
    return {{name_, !devices.names.empty(),
             devices.names.empty() ? devices.problem : joined(devices.names, "; ")}};
  }

  std::unique_ptr<plugin::OpenPoint> open(const Point& point, const plugin::OpenOptions& options) override {
    if (!options.keep_directory.empty()) {
      keep_compiled(point, options.keep_directory);  // first, since the PTX needs no device
    }
    return BatchTarget::open(point, options);
  }

 private:
  static constexpr int64_t kOneWarp = 32;

  std::string name_;
};

}  // namespace

std::unique_ptr<Implementation> open_gpu(const Point& point) {
  try {
    return std::make_unique<GpuImplementation>(point);
  } catch (const gpu::Unavailable& error) {
    throw plugin::Skip(error.what());
  }
}

std::unique_ptr<plugin::Target> gpu_target(const std::string& name) {
  return std::make_unique<GpuTarget>(name);
}

DeviceList list_devices(const std::string& target) {
  if (target != "cuda" && target != "opencl") {
    return {.problem = fmt::format("{} is not a GPU target; use cuda or opencl", target)};
  }
  try {
    return {.names = target == "cuda" ? gpu::cuda_device_names() : gpu::opencl_device_names()};
  } catch (const std::exception& error) {
    return {.problem = error.what()};
  }
}

}  // namespace mulbench::x25519
