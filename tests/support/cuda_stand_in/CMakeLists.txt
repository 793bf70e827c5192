if(NOT MULBENCH_HAVE_CUDA)
  return()
endif()

mulbench_add_library(ptx_interpreter OWN_OPTIONS
  ptx/arithmetic.cpp ptx/data_movement.cpp ptx/device_runtime.cpp ptx/kernel.cpp ptx/launch.cpp
  ptx/memory.cpp ptx/operands.cpp ptx/symbols.cpp ptx/tokens.cpp ptx/warp.cpp)
# A ladder is about a million instructions, whatever the build type.
target_compile_options(ptx_interpreter PRIVATE -O2)

# It has the real driver's name, so it gets a folder of its own, which only tests search.
add_library(cuda_stand_in SHARED context_calls.cpp device_calls.cpp state.cpp)
target_link_libraries(cuda_stand_in PRIVATE ptx_interpreter mulbench_gpu)
target_include_directories(cuda_stand_in SYSTEM PUBLIC ${MULBENCH_CUDA_INCLUDE_DIR})
set_target_properties(cuda_stand_in PROPERTIES
  OUTPUT_NAME cuda SOVERSION 1 LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/cuda_stand_in)
if(WIN32)
  # Windows looks for it beside the program, so the tests that use it go in its folder.
  set_target_properties(cuda_stand_in PROPERTIES
    PREFIX "" OUTPUT_NAME nvcuda RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/cuda_stand_in)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/cuda_stand_in)
endif()

mulbench_add_test(cuda_stand_in_test
  SOURCES driver_test.cpp interpreter_test.cpp LIBRARIES cuda_stand_in ptx_interpreter)
