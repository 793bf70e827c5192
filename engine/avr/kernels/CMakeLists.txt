mulbench_add_library(mulbench_avr_kernels
  carry_catcher.cpp catcher_columns.cpp column_sum.cpp comba.cpp hybrid.cpp karatsuba.cpp karatsuba_passes.cpp
  lazy_doubling.cpp memory.cpp operand_cache.cpp operand_caching.cpp product_scan.cpp register_pool.cpp schoolbook.cpp
  tuned/dataflow.cpp tuned/homes.cpp tuned/instructions.cpp tuned/levels.cpp tuned/loops.cpp tuned/recipe.cpp
  tuned/registers.cpp tuned/rows.cpp tuned/spilling.cpp tuned/split.cpp tuned/sums.cpp tuned/tuned.cpp)
target_link_libraries(mulbench_avr_kernels PUBLIC mulbench_avr)

add_executable(avr-recipe-search EXCLUDE_FROM_ALL tuned/search.cpp)
target_link_libraries(avr-recipe-search PRIVATE mulbench_avr_kernels OpenSSL::Crypto)
