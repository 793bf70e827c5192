// The static metrics, read from the compiler's output that the build embedded. Registers and spills are what
// ptxas reported, and the kernel's length is that of the machine code that the driver is given. The length of
// one operation is the difference between a pair of kernels in kernels/probes.cu.

#include "engine/files.h"
#include "engine/gpu/batch_kernel.h"
#include "plugins/x25519/gpu/gpu_target.h"
#include "plugins/x25519/gpu/variant.h"

namespace mulbench::x25519 {

std::vector<Reading> compiled_metrics(const Point& point) {
  const Variant variant(point);
  const std::optional<gpu::CudaImage> image = variant.cuda_image();
  if (!image || image->probe_cubin.empty()) {
    return {};
  }

  std::vector<Reading> readings = gpu::readings_of(*image, variant.kernel);
  const auto report = [&](const std::string& metric, int64_t value) {
    readings.push_back({metric, static_cast<double>(value), Origin::Static});
  };

  const auto report_probe = [&](const std::string& operation) {
    report("sass_per_" + operation, gpu::sass_instructions(image->probe_cubin, "with_" + operation) -
                                        gpu::sass_instructions(image->probe_cubin, "without_" + operation));
  };
  report_probe("multiply");
  if (variant.is_ladder()) {
    report_probe("square");
    report_probe("step");
  }
  return readings;
}

Facts compiled_environment(const Point& point) {
  const Variant variant(point);
  const std::optional<gpu::CudaImage> image = variant.cuda_image();
  if (!image) {
    return {};
  }
  Facts facts = gpu::facts_of(*image);
  facts["compiler_options"] = variant.definitions();
  return facts;
}

void keep_compiled(const Point& point, const std::filesystem::path& directory) {
  if (const std::optional<gpu::CudaImage> image = Variant(point).cuda_image()) {
    write_file(directory / "x25519.ptx", gpu::ptx_of(image->fat_binary));
  }
}

}  // namespace mulbench::x25519
