mulbench_add_test(own_kernel_test
  SOURCES code_file_test.cpp deep_checks_test.cpp leaks_test.cpp mutants_test.cpp own_kernel_test.cpp
    real_code_test.cpp sketch_test.cpp
  LIBRARIES multiprecision mulbench_engine PkgConfig::Simavr)
target_compile_definitions(own_kernel_test PRIVATE MULBENCH_SOURCE="${PROJECT_SOURCE_DIR}")
mulbench_add_test(whole_operations_test SOURCES whole_operations_test.cpp LIBRARIES modexp x25519 mulbench_engine)
if(NOT WIN32)
  target_sources(own_kernel_test PRIVATE host_code_test.cpp plugin_support_test.cpp)
endif()
