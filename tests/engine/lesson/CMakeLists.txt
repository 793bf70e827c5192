# What each study's lesson test links.
mulbench_add_test_library(lesson_checks lesson_checks.cpp)
target_link_libraries(lesson_checks PUBLIC mulbench_lesson mulbench_plugin GTest::gtest)

# A whole study with a lesson in one file, which uses every kind of view.
mulbench_add_test_library(toy_lesson toy_lesson.cpp)
target_link_libraries(toy_lesson PUBLIC mulbench_lesson mulbench_plugin)

mulbench_add_test(lesson_test SOURCES lesson_test.cpp LIBRARIES lesson_checks toy_lesson)
