if(NOT MULBENCH_CPU)
  mulbench_add_library(rainbow_cpu absent.cpp)
  target_link_libraries(rainbow_cpu PUBLIC rainbow_keys)
  return()
endif()

mulbench_add_library(rainbow_cpu avx2_kernels.cpp cpu_machine.cpp portable_kernels.cpp)
target_link_libraries(rainbow_cpu PUBLIC rainbow_keys PRIVATE mulbench_cpu OpenSSL::Crypto)

# This code is what gets timed, so it is optimised whatever the build type. The paper's strategies are not
# vectorised, since their point is to do without SIMD.
target_compile_options(rainbow_cpu PRIVATE -O3)
set_property(SOURCE cpu_machine.cpp PROPERTY COMPILE_OPTIONS -O2 -fno-tree-vectorize)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set_property(SOURCE avx2_kernels.cpp PROPERTY COMPILE_OPTIONS -mavx2)
endif()

set(compiler "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")
set(hashes "${compiler} ${CMAKE_CXX_FLAGS}")
file(GLOB timed_files *.cpp *.h *.txt ../kernels/*.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${timed_files})
foreach(file IN LISTS timed_files)
  file(SHA256 ${file} hash)
  string(APPEND hashes ${hash})
endforeach()
string(SHA256 hash "${hashes}")
set_property(SOURCE cpu_machine.cpp PROPERTY COMPILE_DEFINITIONS
  "MULBENCH_COMPILER=\"${compiler}\"" "MULBENCH_CODE_HASH=\"${hash}\"")
