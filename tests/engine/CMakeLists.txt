mulbench_add_test(engine_test
  SOURCES literature_test.cpp output_test.cpp platforms_test.cpp
  LIBRARIES mulbench_engine mulbench_plugin rapidcheck)
