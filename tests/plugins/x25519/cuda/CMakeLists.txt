if(MULBENCH_HAVE_CUDA)
  if(WIN32)
    get_target_property(CMAKE_RUNTIME_OUTPUT_DIRECTORY cuda_stand_in RUNTIME_OUTPUT_DIRECTORY)
  endif()
  mulbench_add_test(x25519_cuda_test
    SOURCES harness.cpp host_test.cpp kernel_test.cpp planted_fault_test.cpp
    LIBRARIES cuda_stand_in x25519 x25519_vectors)
endif()
