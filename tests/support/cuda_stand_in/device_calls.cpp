// The entry points for the driver itself, devices and contexts. cuda.h gives them their versioned names.
#include <cstdio>

#include "tests/support/cuda_stand_in/state.h"

using namespace mulbench::cuda_stand_in;

CUresult cuGetErrorName(CUresult error, const char** name) {
  static const std::map<CUresult, const char*> kNames = {
      {CUDA_ERROR_UNKNOWN, "CUDA_ERROR_UNKNOWN"},
      {CUDA_ERROR_INVALID_VALUE, "CUDA_ERROR_INVALID_VALUE"},
      {CUDA_ERROR_LAUNCH_FAILED, "CUDA_ERROR_LAUNCH_FAILED"},
      {CUDA_ERROR_NO_BINARY_FOR_GPU, "CUDA_ERROR_NO_BINARY_FOR_GPU"}};
  *name = kNames.contains(error) ? kNames.at(error) : nullptr;
  return *name == nullptr ? CUDA_ERROR_INVALID_VALUE : CUDA_SUCCESS;
}

CUresult cuDriverGetVersion(int* version) {
  return answer("cuDriverGetVersion", [&] { *version = driver_version(); });
}

CUresult cuInit(unsigned flags) {
  return answer("cuInit", [&] {
    require(flags == 0, CUDA_ERROR_INVALID_VALUE, "the flags must be 0");
    if (state().settings.device_count == 0) {
      throw Refusal{CUDA_ERROR_NO_DEVICE};
    }
    state().initialised = true;
  });
}

CUresult cuDeviceGetCount(int* count) {
  return answer("cuDeviceGetCount", [&] {
    require_device(0);
    *count = state().settings.device_count;
  });
}

CUresult cuDeviceGet(CUdevice* device, int ordinal) {
  return answer("cuDeviceGet", [&] {
    require_device(ordinal);
    *device = ordinal;
  });
}

CUresult cuDeviceGetName(char* name, int length, CUdevice device) {
  return answer("cuDeviceGetName", [&] {
    require_device(device);
    std::snprintf(name, length, "Stand-in %d (a PTX interpreter, not a GPU)", device);
  });
}

CUresult cuDeviceGetAttribute(int* value, CUdevice_attribute attribute, CUdevice device) {
  return answer("cuDeviceGetAttribute", [&] {
    require_device(device);
    // The device is tiny, so that a small batch already takes several launches.
    const std::map<CUdevice_attribute, int> values = {
        {CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, state().settings.architecture / 10},
        {CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, state().settings.architecture % 10},
        {CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, 2},
        {CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR, kThreadsInMultiprocessor},
        {CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK, kMaxSharedBytes}};
    require(values.contains(attribute), CUDA_ERROR_INVALID_VALUE, "the stand-in lacks this attribute");
    *value = values.at(attribute);
  });
}

CUresult cuDevicePrimaryCtxRetain(CUcontext* handle, CUdevice device) {
  return answer("cuDevicePrimaryCtxRetain", [&] {
    require_device(device);
    Context& context = state().contexts[device];
    if (context.references++ == 0) {
      context.handle = new_handle<CUcontext>();
      ++state().record.open_contexts;
    }
    *handle = context.handle;
  });
}

CUresult cuDevicePrimaryCtxRelease(CUdevice device) {
  return answer_release("cuDevicePrimaryCtxRelease", [&] {
    require(state().contexts.contains(device), CUDA_ERROR_INVALID_CONTEXT, "the context is not retained");
    Context& context = state().contexts.at(device);
    if (--context.references > 0) {
      return;
    }
    if (context.memory.allocation_count() + context.modules.size() + context.events.size() +
            context.links.size() >
        0) {
      state().record.complaints.emplace_back("memory, a module or an event was leaked");
    }
    state().contexts.erase(device);
    --state().record.open_contexts;
  });
}

CUresult cuCtxSetCurrent(CUcontext handle) {
  return answer("cuCtxSetCurrent", [&] {
    state().current = handle;
    if (handle != nullptr) {
      current_context();
    }
  });
}
