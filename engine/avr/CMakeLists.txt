mulbench_add_library(mulbench_avr
  assembler.cpp chip.cpp image.cpp instruction.cpp instruction_set.cpp kernel_runner.cpp profiler.cpp
  simulator.cpp timing.cpp)
target_link_libraries(mulbench_avr PRIVATE PkgConfig::Simavr PkgConfig::Libelf)
set_source_files_properties(simulator.cpp PROPERTIES
  COMPILE_DEFINITIONS MULBENCH_SIMAVR_VERSION="${Simavr_VERSION}")

mulbench_add_library(mulbench_avr_user functions.cpp user_program.cpp watched_runner.cpp)
target_link_libraries(mulbench_avr_user PUBLIC mulbench_avr mulbench_core PRIVATE PkgConfig::Libelf)
