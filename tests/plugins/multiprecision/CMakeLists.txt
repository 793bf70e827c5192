mulbench_add_test(multiprecision_test
  SOURCES cycle_counts_test.cpp kept_source_test.cpp montgomery_test.cpp products_test.cpp recipes_test.cpp study_test.cpp
  LIBRARIES multiprecision mulbench_engine rapidcheck)

mulbench_add_test(squaring_lesson_test SOURCES lesson_test.cpp LIBRARIES multiprecision lesson_checks)

mulbench_add_test(host_products_test SOURCES host_test.cpp twins_test.cpp LIBRARIES multiprecision mulbench_engine)
mulbench_check_bounds(host_products_test multiprecision cpu/plain.cpp cpu/tuned/portable.cpp)
target_compile_options(host_products_test PRIVATE -ffp-contract=off -Wno-psabi)

mulbench_add_test(opencl_products_test SOURCES opencl_test.cpp LIBRARIES multiprecision mulbench_engine)
target_compile_definitions(opencl_products_test PRIVATE MULBENCH_SOURCE="${PROJECT_SOURCE_DIR}")
if(MULBENCH_HAVE_CUDA)
  if(WIN32)
    get_target_property(CMAKE_RUNTIME_OUTPUT_DIRECTORY cuda_stand_in RUNTIME_OUTPUT_DIRECTORY)
  endif()
  mulbench_add_test(cuda_products_test SOURCES cuda_test.cpp LIBRARIES cuda_stand_in multiprecision mulbench_engine)
  target_compile_definitions(cuda_products_test PRIVATE MULBENCH_SOURCE="${PROJECT_SOURCE_DIR}")
endif()
