# Adds the cpu target to the study. Paths are from the study's folder.
enable_language(ASM)

set(callers cpu/cpu_target.cpp cpu/gmp_peer.cpp cpu/openssl_peer.cpp cpu/tuned.cpp)
target_sources(modexp PRIVATE ${callers})
mulbench_compile_with(-O3 ${callers})
target_link_libraries(modexp PRIVATE mulbench_cpu)
# The ifma_ and mulx_ files are empty on processors other than x86-64.
mulbench_timed_code(modexp SOURCES cpu/ifma_power.cpp cpu/mulx_kernels.S cpu/paper_methods.cpp cpu/scalar_power.cpp
  HEADERS *.h cpu/*.h OPTIONS -O2 -falign-loops=64)

pkg_check_modules(Gmp IMPORTED_TARGET gmp)
if(Gmp_FOUND)
  target_link_libraries(modexp PRIVATE PkgConfig::Gmp)
  set_property(SOURCE cpu/gmp_peer.cpp PROPERTY COMPILE_DEFINITIONS MULBENCH_HAVE_GMP)
endif()
