#pragma once

#include <charconv>

// Apple's C++ library reads floating-point numbers only from macOS 26 on. GCC's does it with fast_float too.
#ifndef __cpp_lib_to_chars
#include <fast_float/fast_float.h>
#endif

namespace mulbench {

// std::from_chars() for a double.
inline std::from_chars_result float_from_chars(const char* first, const char* last, double& value) {
#ifdef __cpp_lib_to_chars
  return std::from_chars(first, last, value);
#else
  const auto result = fast_float::from_chars(first, last, value);
  return {result.ptr, result.ec};
#endif
}

}  // namespace mulbench
