// A device behind the CUDA driver API. Only what CUDA 12 and 13 both have is used.
#include <algorithm>
#include <array>

#include <cuda.h>
#include <fmt/format.h>

#include "engine/gpu/cuda_image.h"
#include "engine/gpu/cuda_toolkit.h"
#include "engine/gpu/driver_library.h"
#include "engine/gpu/system.h"

namespace mulbench::gpu {
namespace {

std::string version_text(int version) {
  return fmt::format("{}.{}", version / 1000, version % 1000 / 10);
}

std::string driver_remedy() {
  return fmt::format("install an NVIDIA driver for CUDA {} or later, or use target=opencl",
                     version_text(CUDA_VERSION));
}

struct Driver {
  DriverLibrary library{cuda_driver_file(), "NVIDIA driver", driver_remedy()};
  MULBENCH_DRIVER_FUNCTION(cuGetErrorName);
  MULBENCH_DRIVER_FUNCTION(cuDriverGetVersion);
  MULBENCH_DRIVER_FUNCTION(cuInit);
  MULBENCH_DRIVER_FUNCTION(cuDeviceGetCount);
  MULBENCH_DRIVER_FUNCTION(cuDeviceGet);
  MULBENCH_DRIVER_FUNCTION(cuDeviceGetName);
  MULBENCH_DRIVER_FUNCTION(cuDeviceGetAttribute);
  MULBENCH_DRIVER_FUNCTION(cuDevicePrimaryCtxRetain);
  MULBENCH_DRIVER_FUNCTION(cuDevicePrimaryCtxRelease);
  MULBENCH_DRIVER_FUNCTION(cuCtxSetCurrent);
  MULBENCH_DRIVER_FUNCTION(cuCtxSynchronize);
  MULBENCH_DRIVER_FUNCTION(cuModuleLoadData);
  MULBENCH_DRIVER_FUNCTION(cuModuleUnload);
  MULBENCH_DRIVER_FUNCTION(cuModuleGetFunction);
  MULBENCH_DRIVER_FUNCTION(cuFuncGetAttribute);
  MULBENCH_DRIVER_FUNCTION(cuOccupancyMaxActiveBlocksPerMultiprocessor);
  MULBENCH_DRIVER_FUNCTION(cuLinkCreate);
  MULBENCH_DRIVER_FUNCTION(cuLinkAddData);
  MULBENCH_DRIVER_FUNCTION(cuLinkAddFile);
  MULBENCH_DRIVER_FUNCTION(cuLinkComplete);
  MULBENCH_DRIVER_FUNCTION(cuLinkDestroy);
  MULBENCH_DRIVER_FUNCTION(cuMemAlloc);
  MULBENCH_DRIVER_FUNCTION(cuMemFree);
  MULBENCH_DRIVER_FUNCTION(cuMemcpyHtoD);
  MULBENCH_DRIVER_FUNCTION(cuMemcpyDtoH);
  MULBENCH_DRIVER_FUNCTION(cuLaunchKernel);
  MULBENCH_DRIVER_FUNCTION(cuEventCreate);
  MULBENCH_DRIVER_FUNCTION(cuEventDestroy);
  MULBENCH_DRIVER_FUNCTION(cuEventRecord);
  MULBENCH_DRIVER_FUNCTION(cuEventSynchronize);
  MULBENCH_DRIVER_FUNCTION(cuEventElapsedTime);
  int version = 0;

  Driver() {
    const CUresult started = cuInit(0);
    if (started == CUDA_ERROR_NO_DEVICE) {
      throw_no_device();
    }
    if (started != CUDA_SUCCESS) {
      throw Unavailable(
          fmt::format("the NVIDIA driver did not start ({}); check it with nvidia-smi, and restart if it was "
                      "just updated",
                      name_of(started)));
    }
    check(cuDriverGetVersion(&version), "cuDriverGetVersion");
    // An older minor version still runs the binary's machine code, so that is left for loading to find.
    if (version / 1000 < CUDA_VERSION / 1000) {
      throw_too_old();
    }
  }

  [[noreturn]] static void throw_no_device() {
    throw Unavailable("the NVIDIA driver finds no GPU; check CUDA_VISIBLE_DEVICES, or use target=opencl");
  }

  [[noreturn]] void throw_too_old() const {
    throw Unavailable(fmt::format("the NVIDIA driver is for CUDA {}, too old for this build's kernels; {}",
                                  version_text(version), driver_remedy()));
  }

  [[nodiscard]] std::string name_of(CUresult result) const {
    const char* name = nullptr;
    const bool known = cuGetErrorName(result, &name) == CUDA_SUCCESS && name != nullptr;
    return known ? name : fmt::format("CUDA error {}", static_cast<int>(result));
  }

  void check(CUresult result, std::string_view call) const {
    if (result != CUDA_SUCCESS) {
      throw std::runtime_error(fmt::format("{} failed: {}", call, name_of(result)));
    }
  }

  [[nodiscard]] CUdevice device_at(int64_t index) const {
    CUdevice device = 0;
    check(cuDeviceGet(&device, static_cast<int>(index)), "cuDeviceGet");
    return device;
  }

  [[nodiscard]] int attribute(CUdevice device, CUdevice_attribute which) const {
    int value = 0;
    check(cuDeviceGetAttribute(&value, which, device), "cuDeviceGetAttribute");
    return value;
  }

  [[nodiscard]] int architecture_of(CUdevice device) const {
    const int major = attribute(device, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR);
    return 10 * major + attribute(device, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
  }

  // Machine code runs on the later cards of its own generation. Any other card needs the driver to compile
  // the PTX.
  void require_to_run(const Program& program, const std::string& name, int architecture) const {
    if (architecture < program.oldest_architecture) {
      throw Unavailable(fmt::format(
          "{} is sm_{}, and this build's CUDA {} starts at sm_{}; build with an older toolkit (CUDA 12 goes "
          "back to sm_50), or use target=opencl",
          name, architecture, version_text(CUDA_VERSION), program.oldest_architecture));
    }
    const auto suits = [&](int built) { return built / 10 == architecture / 10 && built <= architecture; };
    if (program.oldest_architecture > 0 && version < CUDA_VERSION &&
        std::ranges::none_of(architectures_in(program.code), suits)) {
      throw_too_old();
    }
  }

  [[nodiscard]] std::vector<std::string> device_names() const {
    int count = 0;
    check(cuDeviceGetCount(&count), "cuDeviceGetCount");
    if (count == 0) {
      throw_no_device();
    }
    std::vector<std::string> names;
    for (int index = 0; index < count; ++index) {
      std::array<char, 256> name{};
      check(cuDeviceGetName(name.data(), name.size() - 1, device_at(index)), "cuDeviceGetName");
      names.emplace_back(name.data());
    }
    return names;
  }
};

// A device's primary context. Points on different devices take turns, so every use starts with enter().
class Context {
 public:
  explicit Context(int64_t index) {
    const std::vector<std::string> names = driver_.device_names();
    require_device("CUDA", index, names);
    name_ = names[index];
    device_ = driver_.device_at(index);
    check_memory(driver_.cuDevicePrimaryCtxRetain(&context_, device_), "cuDevicePrimaryCtxRetain");
  }
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  ~Context() { driver_.cuDevicePrimaryCtxRelease(device_); }

  [[nodiscard]] const Driver& enter() const {
    driver_.check(driver_.cuCtxSetCurrent(context_), "cuCtxSetCurrent");
    return driver_;
  }

  template <typename Handle>
  Owned<Handle> own(Handle handle, CUresult (*release)(Handle)) const {
    return {handle, [this, release](Handle owned) {
              driver_.cuCtxSetCurrent(context_);
              release(owned);
            }};
  }

  void check_memory(CUresult result, std::string_view call) const {
    if (result == CUDA_ERROR_OUT_OF_MEMORY) {
      throw_out_of_memory(name_);
    }
    driver_.check(result, call);
  }

  [[nodiscard]] int64_t attribute(CUdevice_attribute which) const {
    return driver_.attribute(device_, which);
  }
  [[nodiscard]] int architecture() const { return driver_.architecture_of(device_); }
  [[nodiscard]] const std::string& name() const { return name_; }

 private:
  Driver driver_;
  std::string name_;
  CUdevice device_ = 0;
  CUcontext context_ = nullptr;
};

class CudaBuffer : public Buffer {
 public:
  CudaBuffer(const Context& context, size_t bytes) : context_(context), memory_(allocate(bytes)) {}

  void write(std::span<const std::byte> from) override {
    const Driver& driver = context_.enter();
    driver.check(driver.cuMemcpyHtoD(address(), from.data(), from.size()), "cuMemcpyHtoD");
    // The copy may return while its last part is still on the way.
    driver.check(driver.cuCtxSynchronize(), "cuCtxSynchronize");
  }

  void read(std::span<std::byte> to) override {
    const Driver& driver = context_.enter();
    driver.check(driver.cuMemcpyDtoH(to.data(), address(), to.size()), "cuMemcpyDtoH");
  }

  [[nodiscard]] CUdeviceptr address() const { return memory_.get(); }

 private:
  [[nodiscard]] Owned<CUdeviceptr> allocate(size_t bytes) const {
    const Driver& driver = context_.enter();
    CUdeviceptr memory = 0;
    context_.check_memory(driver.cuMemAlloc(&memory, bytes), "cuMemAlloc");
    return context_.own(memory, driver.cuMemFree);
  }

  const Context& context_;
  Owned<CUdeviceptr> memory_;
};

class CudaKernel : public Kernel {
 public:
  CudaKernel(const Context& context, const Program& program, const std::string& name)
      : context_(context),
        module_(program.launches ? link_and_load(program.code) : load(program.code.data())),
        start_(new_event()),
        stop_(new_event()) {
    const Driver& driver = context_.enter();
    driver.check(driver.cuModuleGetFunction(&function_, module_.get(), name.c_str()), "cuModuleGetFunction");
    driver.check(
        driver.cuFuncGetAttribute(&max_block_size_, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, function_),
        "cuFuncGetAttribute");
  }

  [[nodiscard]] int64_t max_block_size() const override { return max_block_size_; }

  [[nodiscard]] int64_t resident_threads(uint32_t block_size, uint32_t shared_bytes) const override {
    const Driver& driver = context_.enter();
    int blocks = 0;
    driver.check(driver.cuOccupancyMaxActiveBlocksPerMultiprocessor(
                     &blocks, function_, static_cast<int>(block_size), shared_bytes),
                 "cuOccupancyMaxActiveBlocksPerMultiprocessor");
    return context_.attribute(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT) * blocks * block_size;
  }

  double run(const Launch& launch) override {
    std::vector<CUdeviceptr> addresses;
    addresses.reserve(launch.buffers.size());
    for (const Buffer* buffer : launch.buffers) {
      addresses.push_back(dynamic_cast<const CudaBuffer&>(*buffer).address());
    }
    std::vector<uint32_t> integers = launch.integers;
    std::vector<void*> parameters;
    parameters.reserve(addresses.size() + integers.size());
    for (CUdeviceptr& address : addresses) {
      parameters.push_back(&address);
    }
    for (uint32_t& integer : integers) {
      parameters.push_back(&integer);
    }

    const Driver& driver = context_.enter();
    driver.check(driver.cuEventRecord(start_.get(), nullptr), "cuEventRecord");
    context_.check_memory(driver.cuLaunchKernel(function_, launch.blocks, 1, 1, launch.block_size, 1, 1,
                                                launch.shared_bytes, nullptr, parameters.data(), nullptr),
                          "cuLaunchKernel");
    driver.check(driver.cuEventRecord(stop_.get(), nullptr), "cuEventRecord");
    driver.check(driver.cuEventSynchronize(stop_.get()), "cuEventSynchronize");
    float milliseconds = 0;
    driver.check(driver.cuEventElapsedTime(&milliseconds, start_.get(), stop_.get()), "cuEventElapsedTime");
    return milliseconds / 1e3;
  }

 private:
  [[nodiscard]] Owned<CUmodule> link_and_load(std::string_view fat_binary) const {
    const std::string runtime = device_runtime_library().string();
    const Driver& driver = context_.enter();
    CUlinkState state = nullptr;
    driver.check(driver.cuLinkCreate(0, nullptr, nullptr, &state), "cuLinkCreate");
    const Owned<CUlinkState> link = context_.own(state, driver.cuLinkDestroy);
    driver.check(driver.cuLinkAddData(state, CU_JIT_INPUT_FATBINARY, const_cast<char*>(fat_binary.data()),
                                      fat_binary.size(), "kernels", 0, nullptr, nullptr),
                 "cuLinkAddData");
    void* linked = nullptr;
    size_t size = 0;
    CUresult result = driver.cuLinkAddFile(state, CU_JIT_INPUT_LIBRARY, runtime.c_str(), 0, nullptr, nullptr);
    result = result == CUDA_SUCCESS ? driver.cuLinkComplete(state, &linked, &size) : result;
    if (result != CUDA_SUCCESS) {
      throw Unavailable(
          fmt::format("the NVIDIA driver cannot link with {} ({}); install the toolkit of CUDA {}", runtime,
                      driver.name_of(result), version_text(CUDA_VERSION)));
    }
    return load(linked);
  }

  [[nodiscard]] Owned<CUmodule> load(const void* image) const {
    const Driver& driver = context_.enter();
    CUmodule module = nullptr;
    const CUresult result = driver.cuModuleLoadData(&module, image);
    if (result == CUDA_ERROR_UNSUPPORTED_PTX_VERSION) {
      driver.throw_too_old();
    }
    if (result == CUDA_ERROR_NO_BINARY_FOR_GPU || result == CUDA_ERROR_JIT_COMPILER_NOT_FOUND) {
      throw Unavailable(fmt::format("the NVIDIA driver cannot compile this build's PTX for {} ({}); {}",
                                    context_.name(), driver.name_of(result), driver_remedy()));
    }
    context_.check_memory(result, "cuModuleLoadData");
    return context_.own(module, driver.cuModuleUnload);
  }

  [[nodiscard]] Owned<CUevent> new_event() const {
    const Driver& driver = context_.enter();
    CUevent event = nullptr;
    driver.check(driver.cuEventCreate(&event, CU_EVENT_DEFAULT), "cuEventCreate");
    return context_.own(event, driver.cuEventDestroy);
  }

  const Context& context_;
  Owned<CUmodule> module_;
  Owned<CUevent> start_;
  Owned<CUevent> stop_;
  CUfunction function_ = nullptr;
  int max_block_size_ = 0;
};

class CudaDevice : public Device {
 public:
  explicit CudaDevice(int64_t index)
      : context_(index),
        info_{.name = context_.name(),
              .driver = "CUDA " + version_text(context_.enter().version),
              .resident_threads = context_.attribute(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT) *
                                  context_.attribute(CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR),
              .shared_bytes = context_.attribute(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK),
              .architecture = context_.architecture()} {}

  [[nodiscard]] const DeviceInfo& info() const override { return info_; }

  std::unique_ptr<Kernel> load(const Program& program, const std::string& kernel_name) override {
    context_.enter().require_to_run(program, info_.name, info_.architecture);
    return std::make_unique<CudaKernel>(context_, program, kernel_name);
  }

  std::unique_ptr<Buffer> allocate(size_t bytes) override {
    return std::make_unique<CudaBuffer>(context_, bytes);
  }

 private:
  Context context_;
  DeviceInfo info_;
};

}  // namespace

std::vector<std::string> cuda_device_names() {
  return Driver().device_names();
}

void require_cuda_device_for(const Program& program, int64_t index) {
  const Driver driver;
  const std::vector<std::string> names = driver.device_names();
  require_device("CUDA", index, names);
  driver.require_to_run(program, names[index], driver.architecture_of(driver.device_at(index)));
}

std::unique_ptr<Device> open_cuda_device(int64_t index) {
  return std::make_unique<CudaDevice>(index);
}

}  // namespace mulbench::gpu
