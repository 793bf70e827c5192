# Adds the cpu target to the study. Paths are from the study's folder.
enable_language(ASM)

set(callers cpu/cpu_target.cpp cpu/gmp_peer.cpp cpu/openssl_peer.cpp cpu/own_code.cpp cpu/tuned.cpp)
target_sources(modexp PRIVATE ${callers})
mulbench_compile_with(-O3 ${callers})
# The ifma_ and mulx_ files are empty on processors other than x86-64.
mulbench_timed_code(modexp SOURCES cpu/constant_time.cpp cpu/digit_power.cpp cpu/ifma_kernels.cpp cpu/paper_methods.cpp
    cpu/scalar_power.cpp ${PROJECT_SOURCE_DIR}/engine/cpu/mulx_montgomery.S
  HEADERS *.h cpu/*.h ${PROJECT_SOURCE_DIR}/engine/cpu/mulx_* ${PROJECT_SOURCE_DIR}/engine/cpu/*_lanes.h
  OPTIONS -O2 -falign-loops=64 -Wno-psabi)
mulbench_compile_for_ifma(cpu/ifma_kernels.cpp IN_ORDER)

pkg_check_modules(Gmp IMPORTED_TARGET gmp)
if(Gmp_FOUND)
  target_link_libraries(modexp PRIVATE PkgConfig::Gmp)
  set_property(SOURCE cpu/gmp_peer.cpp PROPERTY COMPILE_DEFINITIONS MULBENCH_HAVE_GMP)
endif()
