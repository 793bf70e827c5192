mulbench_add_test(x25519_gpu_test
  SOURCES compiled_test.cpp opencl_test.cpp
  LIBRARIES x25519 x25519_vectors)
