mulbench_add_test(modexp_test
  SOURCES avr_test.cpp constant_time_test.cpp kernels_test.cpp study_test.cpp
  LIBRARIES modexp mulbench_engine rapidcheck)
mulbench_check_bounds(modexp_test modexp counting.cpp cpu/digit_power.cpp)
mulbench_compile_with("-O1;-Wno-psabi" constant_time_test.cpp)
mulbench_add_test(modexp_lesson_test SOURCES lesson_test.cpp LIBRARIES modexp lesson_checks)
