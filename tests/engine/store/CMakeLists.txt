mulbench_add_test(store_test SOURCES store_test.cpp LIBRARIES mulbench_engine SQLiteCpp)
target_compile_definitions(store_test PRIVATE MULBENCH_RELEASED="${CMAKE_CURRENT_SOURCE_DIR}/../released")
