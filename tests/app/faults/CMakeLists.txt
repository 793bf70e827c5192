target_sources(program_test PRIVATE faults_test.cpp launcher_test.cpp)
target_sources(window_tests PRIVATE launcher_window_test.cpp)
