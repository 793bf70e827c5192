if(NOT WIN32)
  return()
endif()

add_executable(windows_probe probe.cpp)
target_link_libraries(windows_probe PRIVATE mulbench_core)
mulbench_use_utf8(windows_probe)

# With the two files alone, and not their libraries, it links where there is no OpenSSL for Windows.
mulbench_add_test(windows_test SOURCES windows_test.cpp
  ${PROJECT_SOURCE_DIR}/engine/fpga_sim/system_windows.cpp ${PROJECT_SOURCE_DIR}/engine/gpu/system_windows.cpp)
target_compile_definitions(windows_test PRIVATE
  MULBENCH_PROBE="$<TARGET_FILE:windows_probe>" MULBENCH_WORKER="$<TARGET_FILE:mulbench-worker>"
  MULBENCH_FAULTY_PLUGIN="$<TARGET_FILE:faulty_plugin>" MULBENCH_THIS_FILE="${CMAKE_CURRENT_LIST_FILE}")
add_dependencies(windows_test windows_probe mulbench-worker faulty_plugin)
