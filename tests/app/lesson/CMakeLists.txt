find_package(Qt6 REQUIRED COMPONENTS Svg Test)

mulbench_add_test(lesson_player_test
  SOURCES exercises_test.cpp media_test.cpp player_test.cpp ../ui/main.cpp
  LIBRARIES mulbench_ui mulbench_test_support toy_lesson Qt6::Svg Qt6::Test)

target_sources(program_test PRIVATE command_test.cpp)
