// A study's kernel on the device that a point names, which runs batches and times them.
#pragma once

#include "engine/cpu/clock.h"
#include "engine/description.h"
#include "engine/gpu/cuda_image.h"
#include "engine/gpu/device.h"
#include "engine/gpu/launch_plan.h"
#include "engine/sample.h"

namespace mulbench::gpu {

// `block_size` and `device`, for the targets `cuda` and `opencl`.
Axis block_size_axis();
Axis device_axis();
Metric occupancy_metric();
// `registers` is left to the study. These are `spill_bytes`, `frame_bytes` and `sass_instructions`.
std::vector<Metric> compiled_code_metrics();
// Those four. Empty if the image has no machine code that we measure.
std::vector<Reading> readings_of(const CudaImage& image, const std::string& kernel);
Facts facts_of(const CudaImage& image);

// For `doctor`. `sample` is any of the build's programs for CUDA, which the first card must be able to run.
Requirement target_requirement(const std::string& target, const Program& sample);

// Throws Unavailable.
std::unique_ptr<Device> open_device(const Point& point);

struct TeamShape {
  int64_t lanes = 1;
  int64_t workspace_bytes = 0;  // of shared memory
  int64_t scratch_bytes = 0;  // of device memory for each operation, which is then the kernel's third buffer
  bool whole_warps = false;   // a block gets idle threads up to a multiple of 32
};

struct BatchTime {
  cpu::Timing kernels;
  double copying_seconds = 0;
};

// The kernel takes its buffers, then (count, first, end, teams), then the study's own integers. Every member
// throws Unavailable with the reason and the remedy.
class BatchKernel {
 public:
  BatchKernel(const Point& point, const TeamShape& shape, std::unique_ptr<Device> device,
              const Program& program, const std::string& name);

  // `results` goes to the device first, so that a kernel which writes nothing leaves what it held.
  BatchTime run(std::span<const uint32_t> inputs, std::span<uint32_t> results, int64_t count,
                const std::vector<uint32_t>& integers);

  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] Origin origin() const { return device_->info().is_gpu ? Origin::Measured : Origin::Emulated; }
  // The teams that are on the device at the same time.
  [[nodiscard]] int64_t resident_teams() const;
  // `occupancy`, where the driver can tell it.
  [[nodiscard]] std::vector<Reading> readings() const;
  [[nodiscard]] Facts facts() const;

 private:
  void require_block_to_fit() const;
  [[nodiscard]] uint32_t threads_in_block() const;
  [[nodiscard]] uint32_t shared_bytes() const;
  cpu::Timing time(const Launch& launch);

  TeamShape shape_;
  Grid grid_;
  std::unique_ptr<Device> device_;
  std::unique_ptr<Kernel> kernel_;
  bool trusts_events_;
  int64_t resident_threads_ = 0;
  LaunchSizer sizer_;
};

}  // namespace mulbench::gpu
