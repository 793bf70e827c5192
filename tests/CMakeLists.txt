find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)

# A GoogleTest program, each of whose cases is a CTest test.
function(mulbench_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE mulbench_options GTest::gmock GTest::gtest_main ${arg_LIBRARIES})
  # Test code is slow to optimise and gains nothing from it.
  target_compile_options(${name} PRIVATE -O0)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)
endfunction()

add_subdirectory(support)
add_subdirectory(support/cuda_stand_in)
add_subdirectory(engine)
mulbench_add_subfolders(engine)
if(MULBENCH_APP)
  add_subdirectory(app)
  mulbench_add_subfolders(app)
endif()
mulbench_add_subfolders(plugins)
add_subdirectory(fuzz)
