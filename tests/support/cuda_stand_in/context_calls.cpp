// The entry points that work in the current context: memory, modules, launches and events.
#include <algorithm>
#include <cstring>
#include <filesystem>

#include "engine/gpu/cuda_image.h"
#include "tests/support/cuda_stand_in/state.h"

using namespace mulbench;
using namespace mulbench::cuda_stand_in;

namespace {

// As on a card, a kernel's fault shows only when the host next waits, and from then on.
Context& wait_for_context() {
  Context& context = current_context();
  if (context.faulted) {
    throw Refusal{CUDA_ERROR_LAUNCH_FAILED};
  }
  for (auto& [handle, event] : context.events) {
    event.complete = true;
  }
  return context;
}

template <class Handle, class Object>
Object& object_of(std::map<Handle, Object>& objects, Handle handle) {
  require(objects.contains(handle), CUDA_ERROR_INVALID_HANDLE, "the handle is not of this context");
  return objects.at(handle);
}

const ptx::Kernel& kernel_of(CUfunction function) {
  for (auto& [handle, module] : current_context().modules) {
    if (module.functions.contains(function)) {
      return module.functions.at(function);
    }
  }
  throw ptx::Fault("the function is not of this context");
}

// PTX as it is, or a fat binary.
std::string_view image_at(const void* image) {
  const auto* text = static_cast<const char*>(image);
  if (*text == '.') {
    return text;
  }
  std::array<uint64_t, 2> header{};  // ends with the size of the rest
  require(std::bit_cast<uintptr_t>(image) % alignof(uint64_t) == 0, CUDA_ERROR_INVALID_IMAGE,
          "the fat binary is misaligned");
  std::memcpy(header.data(), image, sizeof header);
  return {text, sizeof header + header[1]};
}

// Machine code spares the driver from compiling PTX of a newer toolkit. We interpret the PTX either way.
std::string ptx_in(std::string_view fat_binary) {
  const int card = state().settings.architecture;
  try {
    const auto suits = [card](int built) { return built / 10 == card / 10 && built <= card; };
    if (driver_version() < CUDA_VERSION && std::ranges::none_of(gpu::architectures_in(fat_binary), suits)) {
      throw Refusal{CUDA_ERROR_UNSUPPORTED_PTX_VERSION};
    }
    return std::string(gpu::ptx_of(fat_binary));
  } catch (const std::runtime_error& error) {
    throw ptx::Fault(error.what());
  }
}

bool is_spin(const ptx::Kernel& kernel) {
  return kernel.entries == std::vector<std::string>{"spin"};
}

int target_of(const std::string& ptx) {
  constexpr std::string_view kDirective = ".target sm_";
  const size_t at = ptx.find(kDirective);
  require(at != std::string::npos, CUDA_ERROR_INVALID_PTX, "the PTX has no target");
  return std::stoi(ptx.substr(at + kDirective.size(), 3));
}

}  // namespace

CUresult cuCtxSynchronize() {
  return answer("cuCtxSynchronize", [] { wait_for_context(); });
}

CUresult cuMemAlloc(CUdeviceptr* address, size_t size) {
  return answer("cuMemAlloc", [&] {
    require(size > 0, CUDA_ERROR_INVALID_VALUE, "the size is 0");
    *address = current_context().memory.allocate(size);
  });
}

CUresult cuMemFree(CUdeviceptr address) {
  return answer_release("cuMemFree", [&] {
    require(current_context().memory.release(address), CUDA_ERROR_INVALID_VALUE, "no such allocation");
  });
}

CUresult cuMemcpyHtoD(CUdeviceptr to, const void* from, size_t size) {
  return answer("cuMemcpyHtoD", [&] { std::memcpy(wait_for_context().memory.at(to, size), from, size); });
}

CUresult cuMemcpyDtoH(void* to, CUdeviceptr from, size_t size) {
  return answer("cuMemcpyDtoH", [&] { std::memcpy(to, wait_for_context().memory.at(from, size), size); });
}

CUresult cuModuleLoadData(CUmodule* module, const void* image) {
  return answer("cuModuleLoadData", [&] {
    Context& context = current_context();
    const std::string_view bytes = image_at(image);
    const bool is_text = bytes.starts_with('.');
    std::string ptx = is_text ? std::string(bytes) : ptx_in(bytes);
    if (state().settings.architecture < target_of(ptx)) {
      throw Refusal{CUDA_ERROR_NO_BINARY_FOR_GPU};
    }
    const auto is_its_link = [image](const auto& link) {
      return link.second.image.data() == image && link.second.has_runtime;
    };
    require(ptx.find("__cudaCDP") == std::string::npos || std::ranges::any_of(context.links, is_its_link),
            CUDA_ERROR_INVALID_PTX, "the device runtime is not linked");
    if (state().settings.rewrite && !is_text) {
      state().settings.rewrite(ptx);
    }
    *module = new_handle<CUmodule>();
    context.modules[*module].ptx = std::move(ptx);
  });
}

CUresult cuLinkCreate(unsigned /*count*/, CUjit_option* /*options*/, void** /*values*/, CUlinkState* link) {
  return answer("cuLinkCreate", [&] {
    *link = new_handle<CUlinkState>();
    current_context().links[*link] = {};
  });
}

CUresult cuLinkAddData(CUlinkState link, CUjitInputType type, void* data, size_t size, const char* /*name*/,
                       unsigned /*count*/, CUjit_option* /*options*/, void** /*values*/) {
  return answer("cuLinkAddData", [&] {
    require(type == CU_JIT_INPUT_FATBINARY && size == image_at(data).size(), CUDA_ERROR_INVALID_VALUE,
            "it is not a whole fat binary");
    object_of(current_context().links, link).image = image_at(data);
  });
}

CUresult cuLinkAddFile(CUlinkState link, CUjitInputType type, const char* path, unsigned /*count*/,
                       CUjit_option* /*options*/, void** /*values*/) {
  return answer("cuLinkAddFile", [&] {
    require(type == CU_JIT_INPUT_LIBRARY && std::filesystem::exists(path), CUDA_ERROR_FILE_NOT_FOUND,
            "no such library");
    object_of(current_context().links, link).has_runtime = true;
  });
}

CUresult cuLinkComplete(CUlinkState link, void** image, size_t* size) {
  return answer("cuLinkComplete", [&] {
    std::string& linked = object_of(current_context().links, link).image;
    *image = linked.data();
    *size = linked.size();
  });
}

CUresult cuLinkDestroy(CUlinkState link) {
  return answer_release("cuLinkDestroy", [&] {
    require(current_context().links.erase(link) == 1, CUDA_ERROR_INVALID_HANDLE, "no such link");
  });
}

CUresult cuModuleUnload(CUmodule module) {
  return answer_release("cuModuleUnload", [&] {
    require(current_context().modules.erase(module) == 1, CUDA_ERROR_INVALID_HANDLE, "no such module");
  });
}

CUresult cuModuleGetFunction(CUfunction* function, CUmodule handle, const char* name) {
  return answer("cuModuleGetFunction", [&] {
    Module& module = object_of(current_context().modules, handle);
    std::optional<ptx::Kernel> kernel = ptx::decode_kernel(module.ptx, name);
    require(kernel.has_value(), CUDA_ERROR_NOT_FOUND, "no such kernel");
    *function = new_handle<CUfunction>();
    module.functions.emplace(*function, std::move(*kernel));
  });
}

CUresult cuFuncGetAttribute(int* value, CUfunction_attribute attribute, CUfunction function) {
  return answer("cuFuncGetAttribute", [&] {
    require(attribute == CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, CUDA_ERROR_INVALID_VALUE,
            "the stand-in lacks this attribute");
    *value = static_cast<int>(kernel_of(function).max_block_size);
  });
}

CUresult cuOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, CUfunction function, int block_size,
                                                     size_t /*shared_bytes*/) {
  return answer("cuOccupancyMaxActiveBlocksPerMultiprocessor", [&] {
    kernel_of(function);
    *blocks = std::max(kThreadsInMultiprocessor / block_size, 1);
  });
}

CUresult cuLaunchKernel(CUfunction function, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                        unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared_bytes,
                        CUstream stream, void** arguments, void** extra) {
  return answer("cuLaunchKernel", [&] {
    const ptx::Kernel& kernel = kernel_of(function);
    require(
        grid_y == 1 && grid_z == 1 && block_y == 1 && block_z == 1 && stream == nullptr && extra == nullptr,
        CUDA_ERROR_NOT_SUPPORTED, "the stand-in has one dimension, one stream and no extra arguments");
    require(grid_x > 0 && grid_x <= INT32_MAX && block_x > 0 && block_x <= kernel.max_block_size,
            CUDA_ERROR_INVALID_VALUE, "the grid or block is empty or too large");
    require(uint64_t{shared_bytes} + kernel.shared_bytes <= kMaxSharedBytes, CUDA_ERROR_INVALID_VALUE,
            "too much shared memory");
    Record& record = state().record;
    const bool counts = !is_spin(kernel);
    current_context().is_spinning = !counts;
    record.most_blocks = std::max(record.most_blocks, counts ? grid_x : 0);
    try {
      const uint64_t executed =
          ptx::run(kernel, {grid_x, block_x, shared_bytes, arguments, state().settings.order},
                   current_context().memory);
      record.instructions += counts ? executed : 0;
    } catch (const ptx::Fault& fault) {
      record.complaints.emplace_back(fault.what());
      current_context().faulted = true;
    }
  });
}

CUresult cuEventCreate(CUevent* event, unsigned flags) {
  return answer("cuEventCreate", [&] {
    require(flags == CU_EVENT_DEFAULT, CUDA_ERROR_NOT_SUPPORTED, "the stand-in has only default events");
    *event = new_handle<CUevent>();
    current_context().events[*event] = {};
  });
}

CUresult cuEventDestroy(CUevent event) {
  return answer_release("cuEventDestroy", [&] {
    require(current_context().events.erase(event) == 1, CUDA_ERROR_INVALID_HANDLE, "no such event");
  });
}

CUresult cuEventRecord(CUevent event, CUstream stream) {
  return answer("cuEventRecord", [&] {
    require(stream == nullptr, CUDA_ERROR_NOT_SUPPORTED, "the stand-in has one stream");
    object_of(current_context().events, event) = {.recorded_at = std::chrono::steady_clock::now()};
  });
}

CUresult cuEventSynchronize(CUevent event) {
  return answer("cuEventSynchronize", [&] { object_of(wait_for_context().events, event); });
}

CUresult cuEventElapsedTime(float* milliseconds, CUevent start, CUevent stop) {
  return answer("cuEventElapsedTime", [&] {
    const auto time_of = [](CUevent handle) {
      const Event& event = object_of(current_context().events, handle);
      require(event.recorded_at && event.complete, CUDA_ERROR_NOT_READY, "the event was not waited for");
      return event.recorded_at.value();
    };
    const double seconds =
        state().settings.event_rate * std::chrono::duration<double>(time_of(stop) - time_of(start)).count();
    state().record.event_seconds += current_context().is_spinning ? 0 : seconds;
    *milliseconds = static_cast<float>(1e3 * seconds);
  });
}
