// What the tests of both devices share.
#pragma once

#include <gmock/gmock.h>

#include "engine/hex.h"
#include "plugins/multiprecision/gpu/device_product.h"
#include "plugins/multiprecision/study.h"
#include "tests/support/temporary_directory.h"

namespace mulbench::multiprecision {

struct GpuKernel {
  std::string strategy;
  std::string operation;
  int bits = 256;
  int lanes = 0;

  // Two blocks, with threads left over in each, so that no count of operations fills them.
  [[nodiscard]] Point on(const char* target) const {
    const int team = lanes > 0 ? lanes : std::max(bits / 512, 1);
    return {{"target", target}, {"strategy", strategy},    {"operation", operation},    {"bits", bits},
            {"lanes", lanes},   {"threads", 5 * team + 1}, {"block_size", 3 * team + 1}};
  }
};

inline void PrintTo(const GpuKernel& kernel, std::ostream* out) {
  *out << kernel.strategy << '_' << kernel.operation << '_' << kernel.bits << '_' << kernel.lanes;
}

// Throws plugin::WrongResult. The last inputs go through a chain of products.
inline void check_on_device(const Point& point, size_t count, const std::optional<UserCode>& code = {}) {
  DeviceProduct product(point, code);
  plugin::Random random(1);
  std::vector<Operands> inputs(count);
  std::ranges::generate(inputs, [&] { return product.oracle().draw(random); });
  product.run(product.cases_of(inputs), count, false);
  inputs.resize(2);
  product.run(product.cases_of(inputs, 3), 3, false);
}

inline std::string rows_source() {
  return test::read_file(MULBENCH_SOURCE "/examples/kernels/rows.cl");
}

inline UserCode code_of(const std::string& file_name, const std::string& text) {
  return {.file_name = file_name, .content = hex_of_bytes(Bytes(text.begin(), text.end()))};
}

inline std::string with_change(std::string text, const std::string& from, const std::string& to) {
  return text.replace(text.find(from), from.size(), to);
}

}  // namespace mulbench::multiprecision
