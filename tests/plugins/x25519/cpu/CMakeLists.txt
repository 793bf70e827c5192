mulbench_add_test(x25519_cpu_test
  SOURCES cpu_target_test.cpp field_test.cpp lanes_test.cpp
  LIBRARIES x25519 x25519_vectors mulbench_cpu OpenSSL::Crypto)
mulbench_check_bounds(x25519_cpu_test x25519 cpu/avx2_field.cpp cpu/portable_kernels.cpp cpu/safegcd.cpp cpu/ten_limb_field.cpp)
mulbench_compile_with("-O1;-Wno-psabi" lanes_test.cpp)
