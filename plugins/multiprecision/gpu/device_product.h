// A point's kernel on its device. No result leaves it unchecked.
#pragma once

#include "engine/gpu/cuda_toolkit.h"
#include "plugins/multiprecision/gpu/variant.h"

namespace mulbench::multiprecision {

// Operands and what the oracle makes of them. A batch goes round them.
struct Cases {
  std::vector<Operands> inputs;
  std::vector<Bytes> results;  // after `chain` products
  uint32_t chain = 1;
};

class DeviceProduct {
 public:
  // Throws plugin::Skip, whose reason has the kernel's registers and instructions if only the device is
  // missing.
  DeviceProduct(const Point& point, const std::optional<UserCode>& code,
                const std::filesystem::path& keep_directory = {});

  Cases cases_of(std::vector<Operands> inputs, uint32_t chain = 1);
  // Throws plugin::WrongResult. With `shrinks`, that names the simplest operands that were found to give it.
  gpu::BatchTime run(const Cases& cases, size_t count, bool shrinks = true);

  [[nodiscard]] plugin::Product& oracle() { return oracle_; }
  [[nodiscard]] const gpu::BatchKernel& kernel() const { return *kernel_; }
  [[nodiscard]] const Variant& variant() const { return variant_; }
  // Of its input and its result together.
  [[nodiscard]] size_t bytes_per_operation() const;

  std::vector<Reading> exact;  // what the compiler and the driver say of it
  Facts facts;

 private:
  std::unique_ptr<gpu::Device> open_or_report(const Point& point, const UserCode* code,
                                              const std::filesystem::path& keep_directory);
  std::optional<gpu::CudaImage> compile(const UserCode* code, int architecture);
  gpu::BatchTime launch(std::span<const Operands> inputs, size_t count, uint32_t chain,
                        std::vector<uint32_t>& results);
  Bytes result_for(const Operands& operands);

  bool on_cuda_;
  Variant variant_;
  plugin::Product oracle_;
  std::optional<gpu::CompiledCuda> compiled_;
  std::optional<gpu::BatchKernel> kernel_;
};

}  // namespace mulbench::multiprecision
