mulbench_add_test(modmul_test SOURCES cores_test.cpp own_core_test.cpp study_test.cpp LIBRARIES modmul mulbench_engine)
mulbench_add_test(modmul_lesson_test SOURCES lesson_test.cpp LIBRARIES modmul lesson_checks OpenSSL::Crypto)
target_compile_definitions(modmul_test PRIVATE MULBENCH_SOURCE="${PROJECT_SOURCE_DIR}")
