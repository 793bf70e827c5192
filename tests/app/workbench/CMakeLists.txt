target_sources(window_tests PRIVATE pages_test.cpp researcher_test.cpp)
target_compile_definitions(window_tests PRIVATE MULBENCH_EXAMPLES="${PROJECT_SOURCE_DIR}/examples")
add_dependencies(window_tests mulbench)
target_sources(window_tests PRIVATE launcher_test.cpp manual_test.cpp safety_test.cpp)
