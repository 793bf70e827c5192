include(${PROJECT_SOURCE_DIR}/cmake/Gpu.cmake)

mulbench_sources_in(sources .)
list(FILTER sources EXCLUDE REGEX "_(device|absent)")
mulbench_add_library(mulbench_gpu ${sources})
target_link_libraries(mulbench_gpu PUBLIC mulbench_cpu PRIVATE ${CMAKE_DL_LIBS})

# Only the drivers' headers are needed to build: their libraries are loaded at run time.
if(MULBENCH_HAVE_CUDA)
  target_sources(mulbench_gpu PRIVATE cuda_device.cpp)
  target_include_directories(mulbench_gpu SYSTEM PRIVATE ${MULBENCH_CUDA_INCLUDE_DIR})
else()
  target_sources(mulbench_gpu PRIVATE cuda_absent.cpp)
endif()

if(MULBENCH_HAVE_OPENCL)
  target_sources(mulbench_gpu PRIVATE opencl_device.cpp)
  target_include_directories(mulbench_gpu SYSTEM PRIVATE ${MULBENCH_OPENCL_INCLUDE_DIR})
else()
  target_sources(mulbench_gpu PRIVATE opencl_absent.cpp)
endif()
