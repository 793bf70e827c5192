set(boards exchange.cpp field_product.cpp ladder.cpp leak.cpp outline.cpp step.cpp)
target_sources(x25519 PRIVATE ${boards} host_kernels.cpp watched_cpu.cpp)
target_link_libraries(x25519 PUBLIC mulbench_lesson)
# A few hundred captions are not worth the optimiser's time.
set_property(SOURCE ${boards} TARGET_DIRECTORY x25519 PROPERTY COMPILE_OPTIONS -O0)
