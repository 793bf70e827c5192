if(NOT MULBENCH_CPU)
  # The lesson counts steps in this field.
  mulbench_add_library(x25519_cpu absent.cpp safegcd.cpp ten_limb_field.cpp)
  target_link_libraries(x25519_cpu PUBLIC mulbench_plugin)
  return()
endif()

mulbench_add_library(x25519_cpu)
target_link_libraries(x25519_cpu PUBLIC mulbench_plugin PRIVATE mulbench_cpu OpenSSL::Crypto)
# The avx2_ and mulx_ files are empty on processors other than x86-64.
mulbench_timed_code(x25519_cpu
  SOURCES avx2_field.cpp avx2_kernels.cpp cpu_target.cpp libsodium_peer.cpp mulx_kernels.cpp openssl_peer.cpp
    portable_kernels.cpp safegcd.cpp ten_limb_field.cpp thesis_strategies.cpp
  HEADERS *.h OPTIONS -O3)

pkg_check_modules(Libsodium IMPORTED_TARGET libsodium)
if(Libsodium_FOUND)
  target_link_libraries(x25519_cpu PRIVATE PkgConfig::Libsodium)
  set_property(SOURCE libsodium_peer.cpp PROPERTY COMPILE_DEFINITIONS MULBENCH_HAVE_LIBSODIUM)
endif()
