mulbench_add_test(runner_test SOURCES runner_test.cpp LIBRARIES mulbench_app mulbench_test_support)

mulbench_add_test(program_test POSIX
  SOURCES commands_test.cpp process_test.cpp program.cpp transfer_test.cpp
  LIBRARIES mulbench_core mulbench_test_support)
target_compile_definitions(program_test PRIVATE
  MULBENCH_PROGRAM="$<TARGET_FILE:mulbench>" MULBENCH_CMAKE="${CMAKE_COMMAND}"
  MULBENCH_SOURCE="${PROJECT_SOURCE_DIR}" MULBENCH_BUILD="${PROJECT_BINARY_DIR}")
add_dependencies(program_test mulbench)
target_sources(program_test PRIVATE chart_commands_test.cpp)
