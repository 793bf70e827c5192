#include "plugins/x25519/gpu/gpu_target.h"

#include <algorithm>
#include <cstring>

#include <fmt/format.h>

#include "engine/files.h"
#include "engine/gpu/batch_kernel.h"
#include "engine/support/sha256.h"
#include "plugins/x25519/gpu/step_counts.h"
#include "plugins/x25519/gpu/variant.h"
#include "plugins/x25519/study.h"

namespace mulbench::x25519 {
namespace {

constexpr size_t kElementWords = 8;
// One field product moves 96 bytes for some 250 instructions, so on its own it would time the memory.
constexpr int64_t kChainOnGpu = 128;
constexpr int64_t kChainOnCpu = 4;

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
        kernel_(load(gpu::open_device(point))) {
    exact_ = variant_.has("LAUNCHES") ? std::vector<Reading>() : kernel_.readings();
    std::ranges::copy(compiled_metrics(point), std::back_inserter(exact_));
    if (variant_.is_ladder()) {
      std::ranges::copy(step_counts(variant_), std::back_inserter(exact_));
    }
  }

  BatchCost run(std::span<const Input> inputs, std::span<Element> results) override {
    return run_batch(inputs, results, chain());
  }
  void run_untimed(std::span<const Input> inputs, std::span<Element> results) override {
    run_batch(inputs, results, 1);
  }

  // A batch of a given size is of single products, as in the thesis's Table 5.
  [[nodiscard]] int64_t chain() const override {
    if (variant_.is_ladder() || !includes(point_, {{"batch", 0}})) {
      return 1;
    }
    return timing_origin() == Origin::Measured ? kChainOnGpu : kChainOnCpu;
  }

  [[nodiscard]] Origin timing_origin() const override { return kernel_.origin(); }
  [[nodiscard]] int64_t concurrency() const override { return kernel_.grid().teams(); }
  // In `dynamic` a whole launch climbs its ladders together.
  [[nodiscard]] int64_t in_flight() const override {
    return variant_.has("LAUNCHES") ? 0 : kernel_.resident_teams();
  }

  [[nodiscard]] Facts environment() const override {
    Facts facts = is_cuda_ ? Facts{}
                           : Facts{{"compiler_options", opencl_program().options},
                                   {kCodeHashFact, sha256_hex(opencl_listing())}};
    facts.merge(compiled_environment(point_));
    facts.merge(kernel_.facts());
    return facts;
  }

  void keep(const std::filesystem::path& directory) const override {
    if (!is_cuda_) {
      write_file(directory / "x25519.cl", opencl_listing());
    }
  }

 private:
  [[nodiscard]] gpu::BatchKernel load(std::unique_ptr<gpu::Device> device) const {
    return {point_,
            {variant_.lanes, variant_.workspace_bytes, variant_.scratch_bytes},
            std::move(device),
            is_cuda_ ? cuda_program() : opencl_program(),
            variant_.kernel};
  }

  [[nodiscard]] gpu::Program cuda_program() const {
    const std::optional<gpu::CudaImage> image = variant_.cuda_image();
    if (!image) {
      throw plugin::Skip(
          "this combination is not compiled for CUDA; change only one of layout, unroll, inline, swap and "
          "padding from its default, or use target=opencl");
    }
    return {.code = image->fat_binary,
            .oldest_architecture = image->ptx_architecture,
            .launches = variant_.has("LAUNCHES")};
  }

  [[nodiscard]] gpu::Program opencl_program() const {
    return {.code = opencl_source(), .options = "-cl-std=CL1.2 " + variant_.definitions()};
  }

  [[nodiscard]] std::string opencl_listing() const {
    const gpu::Program program = opencl_program();
    return fmt::format("// Built with {}\n\n{}", program.options, program.code);
  }

  BatchCost run_batch(std::span<const Input> inputs, std::span<Element> results, int64_t chain) {
    if (inputs.empty() || results.size() != inputs.size()) {
      throw std::invalid_argument("a batch needs one input or more, and room for as many results");
    }
    const Layout layout{variant_.has("LAYOUT_STRIDED"), inputs.size()};
    // No result is all ones, so one that the kernel fails to write cannot pass on an earlier run's answer.
    std::vector<uint32_t> result_words(kElementWords * results.size(), ~0U);
    try {
      const gpu::BatchTime spent = kernel_.run(layout.pack(inputs), result_words, std::ssize(inputs),
                                               std::vector<uint32_t>(variant_.is_ladder() ? 0 : 1, chain));
      layout.unpack(result_words, results);
      return {spent.kernels, spent.copying_seconds, exact_};
    } catch (const gpu::Unavailable& error) {
      throw plugin::Skip(error.what());
    }
  }

  Point point_;
  bool is_cuda_;
  Variant variant_;
  gpu::BatchKernel kernel_;
  std::vector<Reading> exact_;
};

class GpuTarget : public BatchTarget {
 public:
  explicit GpuTarget(std::string name) : BatchTarget(open_gpu, kOneWarp), name_(std::move(name)) {}

  [[nodiscard]] std::vector<Requirement> requirements() const override {
    const gpu::CudaImage image = cuda_images().empty() ? gpu::CudaImage{} : cuda_images().front();
    return {gpu::target_requirement(
        name_, {.code = image.fat_binary, .oldest_architecture = image.ptx_architecture})};
  }

  [[nodiscard]] bool is_emulated() const override { return name_ == "opencl" && !opencl_has_a_gpu(); }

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

bool opencl_has_a_gpu() {
  try {
    return !gpu::opencl_device_names().front().ends_with(gpu::kNotAGpu);
  } catch (const std::runtime_error&) {
    return false;
  }
}

}  // namespace mulbench::x25519
