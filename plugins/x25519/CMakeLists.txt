mulbench_add_study(x25519 FOLDERS avr gpu lesson ENGINE avr gpu LIBRARIES mulbench_avr_firmware mulbench_cpu mulbench_gpu)

# One program for each operation, so that its size is that operation's flash.
foreach(operation scalar_multiply field_multiply)
  mulbench_embed_firmware(x25519 ${operation}_elf MCU atmega2560 NAMESPACE mulbench::x25519
    SOURCES avr/ladder.c avr/field.S ENTRIES ${operation} long_multiply long_square FLAGS -O2)
endforeach()
set_property(SOURCE avr/avr_target.cpp PROPERTY COMPILE_DEFINITIONS "MULBENCH_AVR_COMPILER=\"${MULBENCH_AVR_COMPILER} -O2\"")

# nvcc takes seconds for each variant, so CUDA gets the defaults and one axis changed at a time.
mulbench_embed_kernels(x25519
  NAMESPACE mulbench::x25519 SOURCE gpu/kernels/x25519.cu PROBES gpu/kernels/probes.cu
  VARIANTS
    "STRATEGY_SERIAL"
    "STRATEGY_SERIAL LAYOUT_STRIDED"
    "STRATEGY_SERIAL UNROLL_OFF"
    "STRATEGY_SERIAL UNROLL_COMPILER"
    "STRATEGY_SERIAL INLINE_OFF"
    "STRATEGY_SERIAL INLINE_COMPILER"
    "STRATEGY_SERIAL SWAP_BRANCHING"
    "STRATEGY_TEN_LANE"
    "STRATEGY_TEN_LANE LAYOUT_STRIDED"
    "STRATEGY_TEN_LANE PADDING_OFF"
    "STRATEGY_FOUR_LANE"
    "STRATEGY_FOUR_LANE LAYOUT_STRIDED"
    "STRATEGY_DYNAMIC LAUNCHES"
    "STRATEGY_TUNED"
    "STRATEGY_TUNED LAYOUT_STRIDED")

if(NOT MULBENCH_CPU)
  target_sources(x25519 PRIVATE cpu/absent.cpp cpu/safegcd.cpp cpu/ten_limb_field.cpp)  # the lesson counts steps in this field
  return()
endif()
# The avx2_, ifma_ and mulx_ files are empty on processors other than x86-64.
mulbench_sources_in(timed cpu)
list(REMOVE_ITEM timed cpu/absent.cpp)
mulbench_timed_code(x25519 SOURCES ${timed} HEADERS cpu/*.h ${PROJECT_SOURCE_DIR}/engine/cpu/*_lanes.h OPTIONS -O3 -Wno-psabi)
mulbench_compile_for_ifma(cpu/ifma_ladders.cpp IN_ORDER)
# The lesson shares inline functions with that code, and the linker may keep either copy.
mulbench_compile_with(-O3 lesson/watched_cpu.cpp)

pkg_check_modules(Libsodium IMPORTED_TARGET libsodium)
if(Libsodium_FOUND)
  target_link_libraries(x25519 PRIVATE PkgConfig::Libsodium)
  set_property(SOURCE cpu/libsodium_peer.cpp PROPERTY COMPILE_DEFINITIONS MULBENCH_HAVE_LIBSODIUM)
endif()
