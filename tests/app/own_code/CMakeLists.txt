find_package(Qt6 REQUIRED COMPONENTS Test)

mulbench_add_plugin(busy ${CMAKE_CURRENT_BINARY_DIR}/busy busy_plugin.cpp)
target_compile_options(busy_plugin PRIVATE -O0)

mulbench_add_test(own_code_test POSIX
  SOURCES commands_test.cpp install_test.cpp ../program.cpp
  LIBRARIES mulbench_test_support)
target_compile_definitions(own_code_test PRIVATE
  MULBENCH_PROGRAM="$<TARGET_FILE:mulbench>" MULBENCH_CMAKE="${CMAKE_COMMAND}"
  MULBENCH_SOURCE="${PROJECT_SOURCE_DIR}" MULBENCH_BUILD="${PROJECT_BINARY_DIR}"
  MULBENCH_BUSY_PLUGIN="${CMAKE_CURRENT_BINARY_DIR}/busy"
  MULBENCH_COMPILER="${CMAKE_CXX_COMPILER}" MULBENCH_FLAGS="${CMAKE_CXX_FLAGS}")
add_dependencies(own_code_test mulbench_installables busy_plugin)

mulbench_add_test(study_panel_test
  SOURCES code_dialog_test.cpp study_panel_test.cpp ../ui/main.cpp
  LIBRARIES mulbench_ui mulbench_test_support Qt6::Test)
target_compile_definitions(study_panel_test PRIVATE MULBENCH_SOURCE="${PROJECT_SOURCE_DIR}")
