# What plugins, the worker and the application all need.
mulbench_add_library(mulbench_core
  axis_values.cpp description.cpp files.cpp hex.cpp json.cpp literature.cpp point.cpp result.cpp sampling.cpp
  statistics.cpp suggest.cpp sweep.cpp ${MULBENCH_SYSTEM_FILE})
target_sources(mulbench_core PRIVATE
  code_build.cpp code_file.cpp generated_files.cpp json_reader.cpp line_reader.cpp sha256.cpp)
target_link_libraries(mulbench_core PUBLIC nlohmann_json::nlohmann_json PRIVATE OpenSSL::Crypto)
if(APPLE)
  target_sources(mulbench_core PRIVATE system_macos.cpp)
elseif(NOT WIN32)
  target_sources(mulbench_core PRIVATE system_linux.cpp)
  set_property(SOURCE system_linux.cpp PROPERTY COMPILE_DEFINITIONS MULBENCH_MULTIARCH="${CMAKE_LIBRARY_ARCHITECTURE}")
endif()

mulbench_add_library(mulbench_engine
  batches.cpp catalog.cpp claims.cpp consistency.cpp
  run.cpp run_export.cpp runner.cpp store.cpp sweep_file.cpp table.cpp transfer.cpp worker_client.cpp)
target_sources(mulbench_engine PRIVATE
  code_reader.cpp job_array.cpp own_strategies.cpp provenance.cpp sharing.cpp sketch.cpp text.cpp)
target_link_libraries(mulbench_engine
  PUBLIC mulbench_core Threads::Threads
  PRIVATE ICU::uc SQLiteCpp tomlplusplus::tomlplusplus $<TARGET_NAME_IF_EXISTS:FastFloat::fast_float>)

mulbench_add_library(mulbench_plugin plugin/back_ends.cpp plugin/published.cpp plugin/study.cpp)
set_property(SOURCE plugin/back_ends.cpp PROPERTY COMPILE_DEFINITIONS
  MULBENCH_AVR=$<BOOL:${MULBENCH_AVR}> MULBENCH_RTL=$<BOOL:${MULBENCH_RTL}> MULBENCH_CPU=$<BOOL:${MULBENCH_CPU}>)
target_link_libraries(mulbench_plugin PUBLIC mulbench_core PRIVATE tomlplusplus::tomlplusplus)

mulbench_add_subfolders(.)
add_subdirectory(avr/kernels)
add_subdirectory(avr/firmware)
