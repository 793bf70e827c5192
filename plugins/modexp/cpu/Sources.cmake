# Adds the cpu target to the study. Paths are from the study's folder.
enable_language(ASM)

# This code is what gets timed, so it is optimised whatever the build type. The ifma_ and mulx_ files are
# empty on processors other than x86-64.
set(timed cpu/ifma_power.cpp cpu/mulx_kernels.S cpu/paper_methods.cpp cpu/scalar_power.cpp)
set(optimisation -O2 -falign-loops=64)
list(JOIN optimisation " " optimisation_text)
target_sources(modexp PRIVATE
  cpu/cpu_target.cpp cpu/gmp_peer.cpp cpu/openssl_peer.cpp cpu/tuned.cpp ${timed}
  ${CMAKE_CURRENT_BINARY_DIR}/code_hash.inc)
target_link_libraries(modexp PRIVATE mulbench_cpu)
set_property(SOURCE ${timed} PROPERTY COMPILE_OPTIONS ${optimisation})

pkg_check_modules(Gmp IMPORTED_TARGET gmp)
if(Gmp_FOUND)
  target_link_libraries(modexp PRIVATE PkgConfig::Gmp)
  set_property(SOURCE cpu/gmp_peer.cpp PROPERTY COMPILE_DEFINITIONS MULBENCH_HAVE_GMP)
endif()

set(compiler "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")
set_property(SOURCE cpu/cpu_target.cpp PROPERTY COMPILE_DEFINITIONS "MULBENCH_COMPILER=\"${compiler}\"")
file(GLOB headers RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.h cpu/*.h)
set(hasher ${PROJECT_SOURCE_DIR}/cmake/CodeHash.cmake)
add_custom_command(OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/code_hash.inc
  COMMAND ${CMAKE_COMMAND} "-DFILES=${timed};${headers}" -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/code_hash.inc
          "-DSETTINGS=${compiler} ${CMAKE_CXX_FLAGS} ${optimisation_text}" -P ${hasher}
  DEPENDS ${timed} ${headers} ${hasher}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Hashing the modexp CPU sources"
  VERBATIM)
target_include_directories(modexp PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
