mulbench_add_test_library(x25519_vectors vectors.cpp)
target_link_libraries(x25519_vectors PUBLIC x25519)
target_compile_definitions(x25519_vectors PRIVATE
  MULBENCH_RFC_VECTORS="${PROJECT_SOURCE_DIR}/plugins/x25519/rfc7748.txt")

mulbench_add_test(x25519_study_test SOURCES avr_test.cpp study_test.cpp LIBRARIES x25519 x25519_vectors mulbench_engine)
mulbench_add_test(x25519_lesson_test SOURCES lesson_test.cpp LIBRARIES x25519 lesson_checks)

add_subdirectory(cpu)
add_subdirectory(gpu)
add_subdirectory(cuda)
