mulbench_add_study(multiprecision FOLDERS avr gpu lesson ENGINE avr gpu
  LIBRARIES mulbench_avr_kernels mulbench_avr_user mulbench_gpu)
mulbench_embed_text(multiprecision avr/sketch.ino)

# These are what a bundle's `check` runs, on a machine that may have no nvcc. Any other is compiled when it is asked for.
set(variants "")
function(add_variants strategies operations)
  foreach(strategy IN LISTS strategies)
    foreach(operation IN LISTS operations)
      foreach(words IN LISTS ARGN)
        math(EXPR lanes "(${words} + 15) / 16")
        list(APPEND variants "STRATEGY_${strategy} OPERATION_${operation} WORDS=${words} LANES=${lanes}")
      endforeach()
    endforeach()
  endforeach()
  set(variants ${variants} PARENT_SCOPE)
endfunction()
add_variants(TUNED "MULTIPLY;SQUARE;MONTGOMERY" 8 32 64 128 256)
add_variants("SCHOOLBOOK;COMBA;KARATSUBA" MULTIPLY 8 32)
add_variants("SOS;CIOS;FIPS" MONTGOMERY 8 32)
mulbench_embed_kernels(multiprecision NAMESPACE mulbench::multiprecision SOURCE gpu/kernels/product.cu VARIANTS ${variants})

if(NOT MULBENCH_CPU)
  target_sources(multiprecision PRIVATE cpu/absent.cpp)
  return()
endif()

enable_language(ASM)
target_sources(multiprecision PRIVATE cpu/checked_multiplier.cpp cpu/cpu_target.cpp cpu/host_probe.cpp)
# The transform rounds where it says so, and nowhere else. Its vectors are passed only within a file.
mulbench_sources_in(tuned cpu/tuned)
mulbench_timed_code(multiprecision
  SOURCES cpu/gmp_peer.cpp cpu/openssl_peer.cpp cpu/plain.cpp cpu/word_multiplier.cpp ${tuned} cpu/tuned/mulx_products.S
    ${PROJECT_SOURCE_DIR}/engine/cpu/mulx_montgomery.S
  HEADERS cpu/*.h cpu/tuned/*.h ${PROJECT_SOURCE_DIR}/engine/cpu/mulx_* ${PROJECT_SOURCE_DIR}/engine/cpu/*_lanes.h
  OPTIONS -O2 -falign-loops=64 -ffp-contract=off -Wno-psabi)
# These files are empty on other processors.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
  mulbench_compile_with("-mavx2;-mfma" cpu/tuned/avx2.cpp)
  mulbench_compile_for_ifma(cpu/tuned/avx512.cpp)
endif()

pkg_check_modules(Gmp IMPORTED_TARGET gmp)
if(Gmp_FOUND)
  target_link_libraries(multiprecision PRIVATE PkgConfig::Gmp)
  set_property(SOURCE cpu/gmp_peer.cpp PROPERTY COMPILE_DEFINITIONS MULBENCH_HAVE_GMP)
endif()
