mulbench_add_study(multiprecision FOLDERS avr lesson ENGINE avr
  LIBRARIES mulbench_avr_kernels mulbench_avr_user mulbench_cpu)
mulbench_embed_text(multiprecision avr/sketch.ino)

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
  HEADERS cpu/*.h cpu/tuned/*.h ${PROJECT_SOURCE_DIR}/engine/cpu/mulx_*
  OPTIONS -O2 -falign-loops=64 -ffp-contract=off -Wno-psabi)
# These files are empty on other processors.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
  mulbench_compile_with("-mavx2;-mfma" cpu/tuned/avx2.cpp)
  mulbench_compile_with("-mavx512f;-mavx512ifma;-mavx512vbmi;-mbmi2;-mfma" cpu/tuned/avx512.cpp)
endif()

pkg_check_modules(Gmp IMPORTED_TARGET gmp)
if(Gmp_FOUND)
  target_link_libraries(multiprecision PRIVATE PkgConfig::Gmp)
  set_property(SOURCE cpu/gmp_peer.cpp PROPERTY COMPILE_DEFINITIONS MULBENCH_HAVE_GMP)
endif()
