// A device behind OpenCL 1.2, which every vendor has.
#define CL_TARGET_OPENCL_VERSION 120

#include <algorithm>

#include <CL/cl.h>
#include <CL/cl_ext.h>
#include <fmt/format.h>

#include "engine/gpu/driver_library.h"
#include "engine/gpu/system.h"

namespace mulbench::gpu {
namespace {

constexpr const char* kRemedy =
    "install your GPU's OpenCL driver, or PoCL to run on the CPU (Debian: pocl-opencl-icd)";

void check(cl_int status, std::string_view call) {
  if (status != CL_SUCCESS) {
    throw std::runtime_error(fmt::format("{} failed: OpenCL error {}", call, status));
  }
}

// OpenCL gives a text in two calls: its size, and then its characters.
template <typename Query, typename... Subject>
std::string text_from(std::string_view call, Query query, Subject... subject) {
  size_t size = 0;
  check(query(subject..., 0, nullptr, &size), call);
  std::string text(size + 1, '\0');
  check(query(subject..., size, text.data(), nullptr), call);
  text.resize(text.find('\0'));
  return text;
}

struct Runtime {
  DriverLibrary library{opencl_runtime_file(), "OpenCL runtime", kRemedy};
  MULBENCH_DRIVER_FUNCTION(clGetPlatformIDs);
  MULBENCH_DRIVER_FUNCTION(clGetPlatformInfo);
  MULBENCH_DRIVER_FUNCTION(clGetDeviceIDs);
  MULBENCH_DRIVER_FUNCTION(clGetDeviceInfo);
  MULBENCH_DRIVER_FUNCTION(clCreateContext);
  MULBENCH_DRIVER_FUNCTION(clReleaseContext);
  MULBENCH_DRIVER_FUNCTION(clCreateCommandQueue);
  MULBENCH_DRIVER_FUNCTION(clReleaseCommandQueue);
  MULBENCH_DRIVER_FUNCTION(clFinish);
  MULBENCH_DRIVER_FUNCTION(clCreateProgramWithSource);
  MULBENCH_DRIVER_FUNCTION(clBuildProgram);
  MULBENCH_DRIVER_FUNCTION(clGetProgramBuildInfo);
  MULBENCH_DRIVER_FUNCTION(clReleaseProgram);
  MULBENCH_DRIVER_FUNCTION(clCreateKernel);
  MULBENCH_DRIVER_FUNCTION(clGetKernelWorkGroupInfo);
  MULBENCH_DRIVER_FUNCTION(clSetKernelArg);
  MULBENCH_DRIVER_FUNCTION(clReleaseKernel);
  MULBENCH_DRIVER_FUNCTION(clCreateBuffer);
  MULBENCH_DRIVER_FUNCTION(clReleaseMemObject);
  MULBENCH_DRIVER_FUNCTION(clEnqueueWriteBuffer);
  MULBENCH_DRIVER_FUNCTION(clEnqueueReadBuffer);
  MULBENCH_DRIVER_FUNCTION(clEnqueueNDRangeKernel);
  MULBENCH_DRIVER_FUNCTION(clWaitForEvents);
  MULBENCH_DRIVER_FUNCTION(clGetEventProfilingInfo);
  MULBENCH_DRIVER_FUNCTION(clReleaseEvent);

  template <typename Value>
  Value property(cl_device_id device, cl_device_info which) const {
    Value value{};
    // NOLINTNEXTLINE(bugprone-sizeof-expression): some properties are handles
    check(clGetDeviceInfo(device, which, sizeof(Value), static_cast<void*>(&value), nullptr),
          "clGetDeviceInfo");
    return value;
  }

  [[nodiscard]] std::string text(cl_device_id device, cl_device_info which) const {
    return text_from("clGetDeviceInfo", clGetDeviceInfo, device, which);
  }

  [[nodiscard]] bool is_gpu(cl_device_id device) const {
    // Some simulators claim every type at once.
    const auto type = property<cl_device_type>(device, CL_DEVICE_TYPE);
    return (type & (CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_ACCELERATOR)) != 0 &&
           (type & CL_DEVICE_TYPE_CPU) == 0;
  }

  [[nodiscard]] std::vector<cl_platform_id> platforms() const {
    cl_uint count = 0;
    const cl_int status = clGetPlatformIDs(0, nullptr, &count);
    if (status == CL_PLATFORM_NOT_FOUND_KHR || (status == CL_SUCCESS && count == 0)) {
      return {};
    }
    check(status, "clGetPlatformIDs");
    std::vector<cl_platform_id> found(count);
    check(clGetPlatformIDs(count, found.data(), nullptr), "clGetPlatformIDs");
    return found;
  }

  [[nodiscard]] std::vector<cl_device_id> devices() const {
    std::vector<cl_device_id> found;
    for (cl_platform_id platform : platforms()) {
      // A driver whose hardware is missing gives one error or another, and must not hide the other drivers.
      cl_uint count = 0;
      if (clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count) == CL_SUCCESS && count > 0) {
        found.resize(found.size() + count);
        check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count, &found[found.size() - count], nullptr),
              "clGetDeviceIDs");
      }
    }
    if (found.empty()) {
      throw Unavailable(fmt::format("OpenCL finds no device; {}", kRemedy));
    }
    std::ranges::stable_partition(found, [this](cl_device_id device) { return is_gpu(device); });
    return found;
  }

  [[nodiscard]] std::vector<std::string> device_names() const {
    std::vector<std::string> names;
    for (cl_device_id device : devices()) {
      names.push_back(text(device, CL_DEVICE_NAME) + (is_gpu(device) ? "" : kNotAGpu));
    }
    return names;
  }

  [[nodiscard]] cl_device_id device_at(int64_t index) const {
    require_device("OpenCL", index, device_names());
    return devices().at(index);
  }
};

// What a device's buffers and kernels share.
struct OpenClContext {
  explicit OpenClContext(int64_t index) : device(runtime.device_at(index)) {}

  // Some drivers find that memory is short only when it is first used.
  void check_memory(cl_int status, std::string_view call) const {
    if (status == CL_MEM_OBJECT_ALLOCATION_FAILURE || status == CL_INVALID_BUFFER_SIZE) {
      throw_out_of_memory(runtime.text(device, CL_DEVICE_NAME));
    }
    check(status, call);
  }

  // Calls a function whose last parameter takes the status.
  template <typename Handle, typename Create, typename... Arguments>
  Owned<Handle> create(std::string_view call, Create make, cl_int (*release)(Handle),
                       Arguments... arguments) const {
    cl_int status = CL_SUCCESS;
    Handle handle = make(arguments..., &status);
    check_memory(status, call);
    return {handle, release};
  }

  Runtime runtime;
  cl_device_id device;
  Owned<cl_context> context = create("clCreateContext", runtime.clCreateContext, runtime.clReleaseContext,
                                     nullptr, 1, &device, nullptr, nullptr);
  Owned<cl_command_queue> queue =
      create("clCreateCommandQueue", runtime.clCreateCommandQueue, runtime.clReleaseCommandQueue,
             context.get(), device, CL_QUEUE_PROFILING_ENABLE);
};

class OpenClBuffer : public Buffer {
 public:
  OpenClBuffer(const OpenClContext& context, size_t bytes)
      : context_(context),
        memory_(context.create("clCreateBuffer", context.runtime.clCreateBuffer,
                               context.runtime.clReleaseMemObject, context.context.get(), CL_MEM_READ_WRITE,
                               bytes, nullptr)) {}

  void write(std::span<const std::byte> from) override {
    context_.check_memory(
        context_.runtime.clEnqueueWriteBuffer(context_.queue.get(), memory(), CL_TRUE, 0, from.size(),
                                              from.data(), 0, nullptr, nullptr),
        "clEnqueueWriteBuffer");
    // A blocking write promises only that `from` has been read.
    check(context_.runtime.clFinish(context_.queue.get()), "clFinish");
  }

  void read(std::span<std::byte> to) override {
    context_.check_memory(context_.runtime.clEnqueueReadBuffer(context_.queue.get(), memory(), CL_TRUE, 0,
                                                               to.size(), to.data(), 0, nullptr, nullptr),
                          "clEnqueueReadBuffer");
  }

  [[nodiscard]] cl_mem memory() const { return memory_.get(); }

 private:
  const OpenClContext& context_;
  Owned<cl_mem> memory_;
};

class OpenClKernel : public Kernel {
 public:
  OpenClKernel(const OpenClContext& context, const Program& program, const std::string& name)
      : context_(context),
        runtime_(context.runtime),
        program_(from_source(program.code)),
        kernel_(build(program.options, name)) {}

  [[nodiscard]] int64_t max_block_size() const override {
    size_t size = 0;
    check(runtime_.clGetKernelWorkGroupInfo(kernel_.get(), context_.device, CL_KERNEL_WORK_GROUP_SIZE,
                                            sizeof size, &size, nullptr),
          "clGetKernelWorkGroupInfo");
    return static_cast<int64_t>(size);
  }

  [[nodiscard]] int64_t resident_threads(uint32_t block_size, uint32_t /*shared_bytes*/) const override {
    const int64_t blocks =
        runtime_.is_gpu(context_.device) ? std::max<int64_t>(max_block_size() / block_size, 1) : 1;
    return runtime_.property<cl_uint>(context_.device, CL_DEVICE_MAX_COMPUTE_UNITS) * blocks * block_size;
  }

  double run(const Launch& launch) override {
    cl_uint position = 0;
    const auto pass = [&](size_t bytes, const void* value) {
      check(runtime_.clSetKernelArg(kernel_.get(), position++, bytes, value), "clSetKernelArg");
    };
    for (const Buffer* buffer : launch.buffers) {
      cl_mem memory = dynamic_cast<const OpenClBuffer&>(*buffer).memory();
      pass(sizeof(cl_mem), static_cast<const void*>(&memory));
    }
    for (const uint32_t integer : launch.integers) {
      pass(sizeof integer, &integer);
    }
    pass(std::max<size_t>(launch.shared_bytes, sizeof(uint32_t)), nullptr);  // a size of 0 is refused

    const size_t block_size = launch.block_size;
    const size_t threads = block_size * launch.blocks;
    cl_event event = nullptr;
    context_.check_memory(runtime_.clEnqueueNDRangeKernel(context_.queue.get(), kernel_.get(), 1, nullptr,
                                                          &threads, &block_size, 0, nullptr, &event),
                          "clEnqueueNDRangeKernel");
    const Owned<cl_event> owned(event, runtime_.clReleaseEvent);
    check(runtime_.clWaitForEvents(1, &event), "clWaitForEvents");
    const cl_ulong start = nanoseconds_at(event, CL_PROFILING_COMMAND_START);
    return static_cast<double>(nanoseconds_at(event, CL_PROFILING_COMMAND_END) - start) / 1e9;
  }

 private:
  [[nodiscard]] Owned<cl_program> from_source(std::string_view source) const {
    const char* text = source.data();
    const size_t size = source.size();
    return context_.create("clCreateProgramWithSource", runtime_.clCreateProgramWithSource,
                           runtime_.clReleaseProgram, context_.context.get(), 1, &text, &size);
  }

  [[nodiscard]] Owned<cl_kernel> build(const std::string& options, const std::string& name) const {
    const cl_int status =
        runtime_.clBuildProgram(program_.get(), 1, &context_.device, options.c_str(), nullptr, nullptr);
    if (status == CL_BUILD_PROGRAM_FAILURE) {
      throw std::runtime_error("the OpenCL compiler refused the kernel: " +
                               text_from("clGetProgramBuildInfo", runtime_.clGetProgramBuildInfo,
                                         program_.get(), context_.device, CL_PROGRAM_BUILD_LOG));
    }
    check(status, "clBuildProgram");
    return context_.create("clCreateKernel", runtime_.clCreateKernel, runtime_.clReleaseKernel,
                           program_.get(), name.c_str());
  }

  [[nodiscard]] cl_ulong nanoseconds_at(cl_event event, cl_profiling_info moment) const {
    cl_ulong time = 0;
    check(runtime_.clGetEventProfilingInfo(event, moment, sizeof time, &time, nullptr),
          "clGetEventProfilingInfo");
    return time;
  }

  const OpenClContext& context_;
  const Runtime& runtime_;
  Owned<cl_program> program_;
  Owned<cl_kernel> kernel_;
};

DeviceInfo describe(const Runtime& runtime, cl_device_id device) {
  const std::string platform =
      text_from("clGetPlatformInfo", runtime.clGetPlatformInfo,
                runtime.property<cl_platform_id>(device, CL_DEVICE_PLATFORM), CL_PLATFORM_NAME);
  // OpenCL does not say how many threads a compute unit holds, but it holds at least its largest block.
  const size_t resident = runtime.property<cl_uint>(device, CL_DEVICE_MAX_COMPUTE_UNITS) *
                          runtime.property<size_t>(device, CL_DEVICE_MAX_WORK_GROUP_SIZE);
  return {.name = runtime.text(device, CL_DEVICE_NAME),
          .driver = platform + " " + runtime.text(device, CL_DRIVER_VERSION),
          .is_gpu = runtime.is_gpu(device),
          .resident_threads = static_cast<int64_t>(resident),
          .shared_bytes = static_cast<int64_t>(runtime.property<cl_ulong>(device, CL_DEVICE_LOCAL_MEM_SIZE))};
}

class OpenClDevice : public Device {
 public:
  explicit OpenClDevice(int64_t index)
      : context_(index), info_(describe(context_.runtime, context_.device)) {}

  [[nodiscard]] const DeviceInfo& info() const override { return info_; }

  std::unique_ptr<Kernel> load(const Program& program, const std::string& kernel_name) override {
    return std::make_unique<OpenClKernel>(context_, program, kernel_name);
  }

  std::unique_ptr<Buffer> allocate(size_t bytes) override {
    return std::make_unique<OpenClBuffer>(context_, bytes);
  }

 private:
  OpenClContext context_;
  DeviceInfo info_;
};

}  // namespace

std::vector<std::string> opencl_device_names() {
  return Runtime().device_names();
}

std::unique_ptr<Device> open_opencl_device(int64_t index) {
  return std::make_unique<OpenClDevice>(index);
}

}  // namespace mulbench::gpu
