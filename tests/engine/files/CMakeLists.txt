mulbench_add_test(files_test SOURCES import_test.cpp report_test.cpp LIBRARIES mulbench_engine)
