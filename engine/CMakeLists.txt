# What plugins, the worker and the application all need.
mulbench_add_library(mulbench_core
  axis_values.cpp description.cpp files.cpp hex.cpp json.cpp literature.cpp point.cpp result.cpp sampling.cpp
  statistics.cpp suggest.cpp sweep.cpp ${MULBENCH_SYSTEM_FILE})
target_sources(mulbench_core PRIVATE code_file.cpp json_reader.cpp line_reader.cpp)
target_link_libraries(mulbench_core PUBLIC nlohmann_json::nlohmann_json)

mulbench_add_library(mulbench_engine
  batches.cpp catalog.cpp claims.cpp consistency.cpp
  run.cpp run_export.cpp runner.cpp store.cpp sweep_file.cpp table.cpp transfer.cpp worker_client.cpp)
target_sources(mulbench_engine PRIVATE job_array.cpp machines.cpp own_strategies.cpp sketch.cpp)
target_link_libraries(mulbench_engine
  PUBLIC mulbench_core Threads::Threads
  PRIVATE SQLiteCpp tomlplusplus::tomlplusplus $<TARGET_NAME_IF_EXISTS:FastFloat::fast_float>)

mulbench_add_library(mulbench_plugin plugin/back_ends.cpp plugin/published.cpp plugin/study.cpp)
set_property(SOURCE plugin/back_ends.cpp PROPERTY COMPILE_DEFINITIONS
  MULBENCH_AVR=$<BOOL:${MULBENCH_AVR}> MULBENCH_RTL=$<BOOL:${MULBENCH_RTL}> MULBENCH_CPU=$<BOOL:${MULBENCH_CPU}>)
target_link_libraries(mulbench_plugin PUBLIC mulbench_core PRIVATE tomlplusplus::tomlplusplus)

mulbench_add_subfolders(.)
add_subdirectory(avr/kernels)
add_subdirectory(avr/firmware)
