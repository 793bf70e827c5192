mulbench_add_library(rainbow_reference
  reference/field.cpp reference/hash.cpp reference/keys.cpp reference/signer.cpp reference/verifier.cpp)
target_link_libraries(rainbow_reference PRIVATE OpenSSL::Crypto)
# Every point generates a key, which is 80 million products.
set_property(SOURCE reference/field.cpp PROPERTY COMPILE_OPTIONS -O2)

mulbench_add_library(rainbow_keys pieces.cpp variant.cpp workload.cpp)
target_link_libraries(rainbow_keys PUBLIC rainbow_reference mulbench_plugin)

add_subdirectory(chip)
add_subdirectory(cpu)

mulbench_add_library(rainbow description.cpp study.cpp)
target_link_libraries(rainbow PUBLIC rainbow_chip rainbow_cpu)
mulbench_embed_text(rainbow published.toml)

mulbench_add_study(rainbow avr)

add_subdirectory(lesson)
