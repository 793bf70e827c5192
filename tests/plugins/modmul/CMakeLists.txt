mulbench_add_test(modmul_test SOURCES cores_test.cpp study_test.cpp LIBRARIES modmul mulbench_engine)
