if(NOT MULBENCH_CPU)
  mulbench_add_library(rainbow_cpu absent.cpp)
  target_link_libraries(rainbow_cpu PUBLIC rainbow_keys)
  return()
endif()

mulbench_add_library(rainbow_cpu)
target_link_libraries(rainbow_cpu PUBLIC rainbow_keys PRIVATE mulbench_cpu OpenSSL::Crypto)
mulbench_timed_code(rainbow_cpu SOURCES avx2_kernels.cpp cpu_machine.cpp portable_kernels.cpp
  HEADERS *.h *.txt ../kernels/*.h OPTIONS -O3)
# The paper's strategies are not vectorised, since their point is to do without SIMD.
set_property(SOURCE cpu_machine.cpp APPEND PROPERTY COMPILE_OPTIONS -O2 -fno-tree-vectorize)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set_property(SOURCE avx2_kernels.cpp APPEND PROPERTY COMPILE_OPTIONS -mavx2)
endif()
