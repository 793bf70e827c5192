mulbench_add_test(cpu_test SOURCES clock_test.cpp cpu_test.cpp LIBRARIES mulbench_cpu)
