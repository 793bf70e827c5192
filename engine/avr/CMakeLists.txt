mulbench_add_library(mulbench_avr
  assembler.cpp chip.cpp instruction.cpp instruction_set.cpp kernel_runner.cpp profiler.cpp timing.cpp)

mulbench_add_library(mulbench_avr_user user_program.cpp watched_runner.cpp)
target_link_libraries(mulbench_avr_user PUBLIC mulbench_avr mulbench_core)

if(NOT MULBENCH_AVR)
  target_sources(mulbench_avr PRIVATE absent.cpp)
  target_link_libraries(mulbench_avr PRIVATE mulbench_plugin)
  return()
endif()

target_sources(mulbench_avr PRIVATE image.cpp simulator.cpp)
target_link_libraries(mulbench_avr PRIVATE PkgConfig::Simavr PkgConfig::Libelf)
set_source_files_properties(simulator.cpp PROPERTIES
  COMPILE_DEFINITIONS MULBENCH_SIMAVR_VERSION="${Simavr_VERSION}")

target_sources(mulbench_avr_user PRIVATE functions.cpp)
target_link_libraries(mulbench_avr_user PRIVATE PkgConfig::Libelf)
