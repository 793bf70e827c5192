// One interface to a CUDA or an OpenCL device: load, allocate, copy, launch and time.
// Every call waits for its work to finish. One that fails throws std::runtime_error with the driver's reason.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace mulbench::gpu {

// This machine or this build cannot do what was asked. The message gives the reason and the remedy.
class Unavailable : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct DeviceInfo {
  std::string name;
  std::string driver;
  bool is_gpu = true;            // or another accelerator; false for a CPU that stands in for one
  int64_t resident_threads = 0;  // about how many it takes to keep the whole device busy
  int64_t shared_bytes = 0;      // the most for one block
  int architecture = 0;          // CUDA: such as 90
};

// Device memory. Both copies start at its beginning.
class Buffer {
 public:
  virtual ~Buffer() = default;
  virtual void write(std::span<const std::byte> from) = 0;
  virtual void read(std::span<std::byte> to) = 0;
};

// A kernel's parameters are the buffers, then the integers, and in OpenCL then a pointer to shared memory.
struct Launch {
  uint32_t blocks = 1;
  uint32_t block_size = 1;
  uint32_t shared_bytes = 0;
  std::vector<const Buffer*> buffers = {};  // of the kernel's own device
  std::vector<uint32_t> integers = {};
};

class Kernel {
 public:
  virtual ~Kernel() = default;
  // The most threads in a block, given the registers that each needs.
  [[nodiscard]] virtual int64_t max_block_size() const = 0;
  // How many threads the whole device holds at once, in blocks of this size. OpenCL does not say, so there
  // it is the least that the device promises.
  [[nodiscard]] virtual int64_t resident_threads(uint32_t block_size, uint32_t shared_bytes) const = 0;
  // Returns the seconds between the device's own events before and after the kernel.
  virtual double run(const Launch& launch) = 0;
};

struct Program {
  std::string_view code;        // CUDA: a fat binary, or PTX with a null after it. OpenCL: source.
  std::string options = {};     // OpenCL: for its compiler
  int oldest_architecture = 0;  // CUDA: that the binary runs on, such as 75
  // CUDA: it launches kernels itself, so it is linked with the device runtime of the toolkit on this machine.
  bool launches = false;
};

// It must outlive its buffers and kernels.
class Device {
 public:
  virtual ~Device() = default;
  [[nodiscard]] virtual const DeviceInfo& info() const = 0;
  // Both throw Unavailable if the device is too old or too small.
  virtual std::unique_ptr<Kernel> load(const Program& program, const std::string& kernel_name) = 0;
  virtual std::unique_ptr<Buffer> allocate(size_t bytes) = 0;
};

// The drivers are loaded on demand. These throw Unavailable where there is none, or no such device.
std::vector<std::string> cuda_device_names();
// Without the cost of opening it. Throws Unavailable if the card or its driver is too old for the program.
void require_cuda_device_for(const Program& program, int64_t index);
std::unique_ptr<Device> open_cuda_device(int64_t index);
// Over all platforms, with GPUs first. The name of any other ends in kNotAGpu.
inline constexpr const char* kNotAGpu = " (not a GPU)";
std::vector<std::string> opencl_device_names();
std::unique_ptr<Device> open_opencl_device(int64_t index);

}  // namespace mulbench::gpu
