target_sources(program_test PRIVATE shell_test.cpp)
