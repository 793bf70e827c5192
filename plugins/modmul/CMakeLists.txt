mulbench_add_study(modmul FOLDERS lesson ENGINE fpga_sim LIBRARIES mulbench_cpu mulbench_fpga_sim)
target_sources(modmul PRIVATE rtl/built_core.cpp rtl/core_point.cpp rtl/driver.cpp rtl/handshakes.cpp
  rtl/rtl_target.cpp rtl/waveform.cpp)

if(MULBENCH_RTL)
  include(${PROJECT_SOURCE_DIR}/cmake/Verilator.cmake)
  mulbench_add_verilated_library(modmul_models)
  mulbench_verilate(modmul_models ChoeShinModel rtl/choe_shin.f)
  mulbench_verilate(modmul_models TunedModel rtl/tuned.f)
  mulbench_verilate(modmul_models InterleavedModel rtl/interleaved.f)
  foreach(bits RANGE 8 64 8)
    mulbench_verilate(modmul_models Montgomery${bits}Model rtl/montgomery.f -GWordBits=${bits})
  endforeach()
  target_sources(modmul PRIVATE rtl/cores.cpp)
  target_link_libraries(modmul PRIVATE modmul_models)
else()
  target_sources(modmul PRIVATE rtl/cores_absent.cpp)
endif()

# These travel in the plugin, so that an installed copy can synthesise and keep the RTL, and build other cores.
file(GLOB files RELATIVE ${PROJECT_SOURCE_DIR} rtl/*.sv rtl/*.f core.h integer.h rtl/verilated_core.h
  ${PROJECT_SOURCE_DIR}/engine/fpga_sim/*simulator.*)
foreach(file IN LISTS files)
  file(READ ${PROJECT_SOURCE_DIR}/${file} text)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${file})
  string(APPEND rtl_table "{\"${file}\", R\"embedded(${text})embedded\"},\n")
endforeach()
file(CONFIGURE OUTPUT embedded/rtl_files.inc CONTENT "@rtl_table@" @ONLY)
