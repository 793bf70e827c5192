mulbench_sources_in(sources .)
list(REMOVE_ITEM sources main.cpp)
mulbench_add_library(mulbench_worker ${sources})
target_link_libraries(mulbench_worker
  PUBLIC mulbench_core PRIVATE mulbench_cpu ${CMAKE_DL_LIBS} "$<$<PLATFORM_ID:Windows>:ntdll;powrprof>")
mulbench_compile_with("-O2;-fno-tree-vectorize" yardstick.cpp)

add_executable(mulbench-worker main.cpp)
mulbench_use_utf8(mulbench-worker)
target_link_libraries(mulbench-worker PRIVATE mulbench_worker)

target_compile_definitions(mulbench_worker PRIVATE
  MULBENCH_VERSION="${PROJECT_VERSION}"
  MULBENCH_PLUGIN_FOLDER="${MULBENCH_PLUGIN_FOLDER}"
  MULBENCH_PLUGIN_SUFFIX="${CMAKE_SHARED_MODULE_SUFFIX}")
