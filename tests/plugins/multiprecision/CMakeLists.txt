mulbench_add_test(multiprecision_test
  SOURCES cycle_counts_test.cpp kept_source_test.cpp products_test.cpp recipes_test.cpp study_test.cpp
  LIBRARIES multiprecision mulbench_engine rapidcheck)

mulbench_add_test(squaring_lesson_test SOURCES lesson_test.cpp LIBRARIES multiprecision lesson_checks)
