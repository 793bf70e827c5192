mulbench_add_library(multiprecision description.cpp operands.cpp oracle.cpp strategies.cpp study.cpp)
target_link_libraries(multiprecision PUBLIC mulbench_plugin mulbench_avr_kernels PRIVATE OpenSSL::Crypto)
target_sources(multiprecision PRIVATE own_point.cpp own_shape.cpp readings.cpp sketch.cpp)
target_link_libraries(multiprecision PUBLIC mulbench_avr_user)
mulbench_embed_text(multiprecision published.toml)
mulbench_embed_text(multiprecision sketch.ino)

mulbench_add_study(multiprecision avr)

add_subdirectory(lesson)
