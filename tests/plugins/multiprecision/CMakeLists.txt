mulbench_add_test(multiprecision_test
  SOURCES cycle_counts_test.cpp kept_source_test.cpp montgomery_test.cpp products_test.cpp recipes_test.cpp study_test.cpp
  LIBRARIES multiprecision mulbench_engine rapidcheck)

mulbench_add_test(squaring_lesson_test SOURCES lesson_test.cpp LIBRARIES multiprecision lesson_checks)

mulbench_add_test(host_products_test SOURCES host_test.cpp twins_test.cpp LIBRARIES multiprecision mulbench_engine)
mulbench_check_bounds(host_products_test multiprecision cpu/plain.cpp cpu/tuned/portable.cpp)
target_compile_options(host_products_test PRIVATE -ffp-contract=off -Wno-psabi)
