mulbench_add_test(cpu_test SOURCES clock_test.cpp cpu_test.cpp leak_test_test.cpp LIBRARIES mulbench_cpu)
