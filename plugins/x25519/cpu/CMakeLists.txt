if(NOT MULBENCH_CPU)
  # The lesson counts steps in this field.
  mulbench_add_library(x25519_cpu absent.cpp safegcd.cpp ten_limb_field.cpp)
  target_link_libraries(x25519_cpu PUBLIC mulbench_plugin)
  return()
endif()

# The avx2_ and mulx_ files are empty on processors other than x86-64.
set(sources
  avx2_field.cpp avx2_kernels.cpp cpu_target.cpp libsodium_peer.cpp mulx_kernels.cpp openssl_peer.cpp
  portable_kernels.cpp safegcd.cpp ten_limb_field.cpp thesis_strategies.cpp)
mulbench_add_library(x25519_cpu ${sources} code_hash.inc)
target_link_libraries(x25519_cpu PUBLIC mulbench_plugin PRIVATE mulbench_cpu OpenSSL::Crypto)

# This code is what gets timed, so it is optimised whatever the build type.
set(optimisation -O3)
target_compile_options(x25519_cpu PRIVATE ${optimisation})

pkg_check_modules(Libsodium IMPORTED_TARGET libsodium)
if(Libsodium_FOUND)
  target_link_libraries(x25519_cpu PRIVATE PkgConfig::Libsodium)
  set_property(SOURCE libsodium_peer.cpp PROPERTY COMPILE_DEFINITIONS MULBENCH_HAVE_LIBSODIUM)
endif()

set(compiler "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")
set_property(SOURCE cpu_target.cpp PROPERTY COMPILE_DEFINITIONS "MULBENCH_COMPILER=\"${compiler}\"")

file(GLOB headers RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR})
add_custom_command(OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/code_hash.inc
  COMMAND ${CMAKE_COMMAND} "-DFILES=${sources};${headers}" -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/code_hash.inc
          "-DSETTINGS=${compiler} ${CMAKE_CXX_FLAGS} ${optimisation}" -P ${PROJECT_SOURCE_DIR}/cmake/CodeHash.cmake
  DEPENDS ${sources} ${headers} ${PROJECT_SOURCE_DIR}/cmake/CodeHash.cmake
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Hashing the X25519 CPU sources"
  VERBATIM)
target_include_directories(x25519_cpu PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
