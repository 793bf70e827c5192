// What every fuzz target uses. An exception that escapes a target is a finding, as a crash is.
#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>

namespace mulbench::fuzz {

inline void require(bool holds, const char* property) {
  if (!holds) {
    std::fprintf(stderr, "This does not hold: %s\n", property);
    std::abort();
  }
}

// Changes one value of the JSON in `data`, which is a document or has one on each line. Returns the new size.
size_t mutate_json(uint8_t* data, size_t size, size_t max_size, unsigned seed,
                   size_t (*mutate_bytes)(uint8_t*, size_t, size_t));

}  // namespace mulbench::fuzz

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names
extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);

#define MULBENCH_FUZZ(function)                                             \
  extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) { \
    function(std::string(reinterpret_cast<const char*>(data), size));       \
    return 0;                                                               \
  }

// Changes to bytes seldom leave JSON well formed, so they would test little but the parser.
#define MULBENCH_FUZZ_JSON(function)                                                  \
  MULBENCH_FUZZ(function)                                                             \
  extern "C" __attribute__((visibility("default"))) size_t LLVMFuzzerCustomMutator(   \
      uint8_t* data, size_t size, size_t max_size, unsigned seed) {                   \
    return mulbench::fuzz::mutate_json(data, size, max_size, seed, LLVMFuzzerMutate); \
  }
// NOLINTEND(readability-identifier-naming)
