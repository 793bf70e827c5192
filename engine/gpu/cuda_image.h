// Reads what nvcc produced, with no GPU, driver or disassembler.
// The readers throw std::runtime_error for output that they do not understand.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace mulbench::gpu {

// One compilation, as cmake/Gpu.cmake embeds it.
struct CudaImage {
  std::string_view macros;  // that were defined, with a space between them
  std::string_view nvcc_version;
  int ptx_architecture = 0;
  int sass_architecture = 0;    // 0 if nvcc has none that we measure; the last two fields are then empty
  std::string_view fat_binary;  // not compressed
  std::string_view ptxas_report;
  std::string_view probe_cubin;
};

std::string_view ptx_of(std::string_view fat_binary);
// That of the architecture whose instructions we count.
inline constexpr int kMeasuredArchitecture = 90;
std::string_view cubin_of(std::string_view fat_binary);
// Those for which it has machine code.
std::vector<int> architectures_in(std::string_view fat_binary);

// The length of a kernel and the functions that it calls, less the NOPs that pad its end. From sm_70 on every
// instruction takes 16 bytes, so this comes from the size of the kernel's section.
int64_t sass_instructions(std::string_view cubin, std::string_view kernel);

// The length of each of the kernel's loops, from the shortest up.
std::vector<int64_t> sass_loops(std::string_view cubin, std::string_view kernel);

struct KernelResources {
  int64_t registers = 0;
  int64_t spill_bytes = 0;  // stores and loads together, in the kernel and the functions that it calls
  int64_t frame_bytes = 0;  // of local memory, for arrays and spills
};

// From the output of `ptxas -v`.
KernelResources resources_of(std::string_view ptxas_report, std::string_view kernel);

}  // namespace mulbench::gpu
