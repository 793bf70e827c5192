mulbench_sources_in(sources .)
list(FILTER sources EXCLUDE REGEX "^(absent|functions|image|simulator|user_.*)\\.cpp$")
mulbench_add_library(mulbench_avr OWN_OPTIONS ${sources})
target_link_libraries(mulbench_avr PUBLIC mulbench_plugin)

mulbench_sources_in(sources kernels kernels/montgomery kernels/tuned)
list(REMOVE_ITEM sources kernels/tuned/search.cpp)
mulbench_add_library(mulbench_avr_kernels OWN_OPTIONS ${sources})
target_link_libraries(mulbench_avr_kernels PUBLIC mulbench_avr)
target_compile_options(mulbench_avr PRIVATE -O3)  # for the vector code of the lockstep
target_compile_options(mulbench_avr_kernels PRIVATE -O2)

add_executable(avr-recipe-search EXCLUDE_FROM_ALL kernels/tuned/search.cpp)
target_link_libraries(avr-recipe-search PRIVATE mulbench_avr_kernels)

mulbench_add_library(mulbench_avr_firmware firmware/multiplier.cpp)
target_link_libraries(mulbench_avr_firmware PUBLIC mulbench_avr_kernels mulbench_avr_user)

mulbench_add_library(mulbench_avr_user user_kernel.cpp user_probe.cpp user_program.cpp)
target_link_libraries(mulbench_avr_user PUBLIC mulbench_avr)

if(NOT MULBENCH_AVR)
  target_sources(mulbench_avr PRIVATE absent.cpp)
  return()
endif()

target_sources(mulbench_avr PRIVATE functions.cpp image.cpp simulator.cpp)
target_link_libraries(mulbench_avr PRIVATE PkgConfig::Simavr PkgConfig::Libelf)
set_source_files_properties(simulator.cpp PROPERTIES
  COMPILE_DEFINITIONS MULBENCH_SIMAVR_VERSION="${Simavr_VERSION}")
