target_sources(program_test PRIVATE faults_test.cpp launcher_test.cpp)
target_sources(runner_test PRIVATE machines_test.cpp)
