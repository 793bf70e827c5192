mulbench_add_study(rainbow FOLDERS lesson oracle ENGINE avr LIBRARIES mulbench_avr mulbench_cpu)
target_sources(rainbow PRIVATE avr/avr_target.cpp avr/chip_machine.cpp avr/flash.cpp avr/meter.cpp)
# Every point generates a key, which is 80 million products, and the meter sees every instruction.
mulbench_compile_with(-O2 oracle/field.cpp oracle/keys.cpp avr/meter.cpp)
include(avr/Firmware.cmake)
mulbench_embed_firmware(rainbow one_product_program
  MCU atxmega256a3bu NAMESPACE mulbench::rainbow ENTRIES by_subfield by_full_table by_log_table
  SOURCES lesson/product_firmware.cpp FLAGS -O2)

if(NOT MULBENCH_CPU)
  target_sources(rainbow PRIVATE cpu/absent.cpp)
  return()
endif()
mulbench_timed_code(rainbow SOURCES cpu/avx2_kernels.cpp cpu/cpu_machine.cpp cpu/cpu_target.cpp cpu/portable_kernels.cpp
  HEADERS cpu/*.h kernels/*.h CMakeLists.txt OPTIONS -O3)
# The paper's strategies are not vectorised, since their point is to do without SIMD.
mulbench_compile_with("-O2;-fno-tree-vectorize" cpu/cpu_machine.cpp)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  mulbench_compile_with(-mavx2 cpu/avx2_kernels.cpp)
endif()
