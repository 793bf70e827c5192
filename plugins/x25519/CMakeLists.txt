mulbench_add_library(x25519_oracle inputs.cpp oracle.cpp)
target_link_libraries(x25519_oracle PUBLIC mulbench_plugin PRIVATE OpenSSL::Crypto)

add_subdirectory(avr)
add_subdirectory(cpu)
add_subdirectory(gpu)

mulbench_add_library(x25519 checked_batch.cpp description.cpp study.cpp)
target_link_libraries(x25519 PUBLIC x25519_oracle x25519_avr x25519_cpu x25519_gpu)
mulbench_embed_text(x25519 published.toml)
add_subdirectory(lesson)

mulbench_add_study(x25519 avr gpu)
