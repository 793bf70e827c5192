mulbench_add_test(avr_test
  SOURCES assembler_test.cpp chip_test.cpp fault_test.cpp image_test.cpp instruction_test.cpp
    kernel_runner_test.cpp lockstep_test.cpp profiler_test.cpp simulator_test.cpp timing_test.cpp
  LIBRARIES mulbench_avr PkgConfig::Libelf PkgConfig::Simavr Threads::Threads)
