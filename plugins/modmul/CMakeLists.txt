mulbench_add_library(modmul
  description.cpp driver.cpp integer.cpp moduli.cpp operands.cpp oracle.cpp strategies.cpp study.cpp waveform.cpp)
target_link_libraries(modmul PUBLIC mulbench_plugin mulbench_fpga_sim PRIVATE OpenSSL::Crypto)
mulbench_embed_text(modmul published.toml)

if(MULBENCH_RTL)
  include(${PROJECT_SOURCE_DIR}/cmake/Verilator.cmake)
  mulbench_add_verilated_library(modmul_models)
  mulbench_verilate(modmul_models ChoeShinModel rtl/choe_shin.f)
  mulbench_verilate(modmul_models TunedModel rtl/tuned.f)
  mulbench_verilate(modmul_models InterleavedModel rtl/interleaved.f)
  foreach(bits RANGE 8 64 8)
    mulbench_verilate(modmul_models Montgomery${bits}Model rtl/montgomery.f -GWordBits=${bits})
  endforeach()
  target_sources(modmul PRIVATE cores.cpp)
  target_link_libraries(modmul PRIVATE modmul_models)
else()
  target_sources(modmul PRIVATE cores_absent.cpp)
endif()

# The RTL travels in the plugin, so that an installed copy can synthesise and keep it.
file(GLOB rtl RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/rtl rtl/*.sv rtl/*.f)
foreach(file IN LISTS rtl)
  mulbench_embed_text(modmul rtl/${file})
  string(APPEND rtl_table "{\"${file}\",\n#include \"rtl/${file}.inc\"\n},\n")
endforeach()
file(CONFIGURE OUTPUT embedded/rtl_files.inc CONTENT "@rtl_table@" @ONLY)

mulbench_add_study(modmul fpga_sim)

add_subdirectory(lesson)
