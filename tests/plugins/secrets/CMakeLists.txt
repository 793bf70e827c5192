# Valgrind's memcheck follows the secrets, as bytes that it takes to be undefined. It cannot run under a sanitizer.
find_program(MULBENCH_VALGRIND valgrind)
find_path(MULBENCH_MEMCHECK_HEADERS valgrind/memcheck.h)
if(NOT MULBENCH_CPU OR NOT MULBENCH_VALGRIND OR NOT MULBENCH_MEMCHECK_HEADERS OR CMAKE_CROSSCOMPILING
   OR CMAKE_CXX_FLAGS MATCHES sanitize)
  return()
endif()

foreach(study modexp x25519)
  add_executable(${study}_secrets ${study}_secrets.cpp)
  target_link_libraries(${study}_secrets PRIVATE ${study} mulbench_cpu)
  target_compile_options(${study}_secrets PRIVATE -O2 -Wno-psabi)
  add_test(NAME Valgrind.NoSecretOf_${study}_ReachesABranchOrAnAddress
    COMMAND ${MULBENCH_VALGRIND} --quiet $<TARGET_FILE:${study}_secrets>)
endforeach()
