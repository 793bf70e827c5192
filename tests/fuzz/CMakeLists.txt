option(MULBENCH_FUZZ "Link the fuzz targets with libFuzzer, as scripts/fuzz does" OFF)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/bin)
# Where a worker in bin/ looks for plugins.
mulbench_add_plugin(toy ${CMAKE_CURRENT_BINARY_DIR}/${MULBENCH_PLUGIN_FOLDER} toy_plugin.cpp)
target_link_libraries(toy_plugin PRIVATE toy_lesson)

# Without libFuzzer the targets are still compiled, so that they keep up with the code.
set(targets axis_values sweep_file import_table import_json json description results request lesson)
if(TARGET mulbench_avr_user)
  list(APPEND targets elf)
endif()
list(TRANSFORM targets APPEND .cpp OUTPUT_VARIABLE sources)
add_library(fuzz_support OBJECT json_mutator.cpp properties.cpp samples.cpp)
target_compile_definitions(fuzz_support PRIVATE MULBENCH_RELEASED="${PROJECT_SOURCE_DIR}/tests/engine/released")
target_link_libraries(fuzz_support
  PUBLIC mulbench_engine mulbench_worker toy_lesson $<TARGET_NAME_IF_EXISTS:mulbench_avr_user>
  PRIVATE SQLiteCpp)

if(MULBENCH_FUZZ)
  add_executable(write_seeds write_seeds.cpp)
  target_link_libraries(write_seeds PRIVATE fuzz_support)
  add_custom_target(fuzzers DEPENDS write_seeds toy_plugin)
  foreach(target IN LISTS targets)
    add_executable(fuzz_${target} ${target}.cpp)
    target_link_libraries(fuzz_${target} PRIVATE fuzz_support)
    target_link_options(fuzz_${target} PRIVATE -fsanitize=fuzzer)
    add_dependencies(fuzzers fuzz_${target})
  endforeach()
else()
  add_library(fuzz_targets OBJECT ${sources} write_seeds.cpp)
  target_link_libraries(fuzz_targets PRIVATE fuzz_support)
  foreach(library fuzz_support fuzz_targets)
    target_compile_options(${library} PRIVATE -O0)
  endforeach()
endif()
