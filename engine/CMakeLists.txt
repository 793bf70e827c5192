# What plugins, the worker and the application all need.
mulbench_sources_in(core . process support)
list(REMOVE_ITEM core support/table.cpp support/text.cpp)
list(APPEND core run/json_codec.cpp sweep/axis_values.cpp sweep/sweep.cpp)
mulbench_add_library(mulbench_core ${core})
target_link_libraries(mulbench_core PUBLIC nlohmann_json::nlohmann_json Threads::Threads PRIVATE OpenSSL::Crypto)
set_property(SOURCE process/tool_linux.cpp PROPERTY COMPILE_DEFINITIONS MULBENCH_MULTIARCH="${CMAKE_LIBRARY_ARCHITECTURE}")

mulbench_sources_in(sources lesson)
mulbench_add_library(mulbench_lesson ${sources})
target_link_libraries(mulbench_lesson PUBLIC mulbench_core PRIVATE OpenSSL::Crypto)

# What only the application needs.
mulbench_sources_in(sources analysis chart client import report run runner store support sweep)
list(REMOVE_ITEM sources ${core})
mulbench_add_library(mulbench_engine ${sources})
target_link_libraries(mulbench_engine PUBLIC mulbench_lesson
  PRIVATE ICU::uc SQLiteCpp tomlplusplus::tomlplusplus $<TARGET_NAME_IF_EXISTS:FastFloat::fast_float>)

# The plugin kit.
mulbench_sources_in(sources plugin)
mulbench_add_library(mulbench_plugin ${sources})
set_property(SOURCE plugin/back_ends.cpp PROPERTY COMPILE_DEFINITIONS
  MULBENCH_AVR=$<BOOL:${MULBENCH_AVR}> MULBENCH_RTL=$<BOOL:${MULBENCH_RTL}> MULBENCH_CPU=$<BOOL:${MULBENCH_CPU}>)
target_link_libraries(mulbench_plugin PUBLIC mulbench_lesson OpenSSL::Crypto PRIVATE tomlplusplus::tomlplusplus)

mulbench_sources_in(sources cpu)
mulbench_add_library(mulbench_cpu ${sources})
target_link_libraries(mulbench_cpu PUBLIC mulbench_plugin PRIVATE ${CMAKE_DL_LIBS})

mulbench_add_subfolders(.)
