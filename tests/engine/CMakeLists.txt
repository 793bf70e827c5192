mulbench_add_test(engine_test
  SOURCES literature_test.cpp output_test.cpp platforms_test.cpp sampling_test.cpp store_test.cpp sweep_test.cpp
  LIBRARIES mulbench_engine mulbench_plugin SQLiteCpp rapidcheck)
target_compile_definitions(engine_test PRIVATE MULBENCH_RELEASED="${CMAKE_CURRENT_SOURCE_DIR}/released")
