find_package(Qt6 REQUIRED COMPONENTS Test)

mulbench_add_test(window_tests
  SOURCES chart_test.cpp controls_test.cpp main.cpp models_test.cpp running_test.cpp window_fixture.cpp
  LIBRARIES mulbench_ui mulbench_test_support Qt6::Svg Qt6::Test)
target_sources(window_tests PRIVATE run_view_test.cpp)
add_dependencies(window_tests mulbench)
target_sources(window_tests PRIVATE files_test.cpp)
