target_sources(modmul PRIVATE captions.cpp one_product.cpp outline.cpp probe.cpp set_up.cpp stream.cpp)
target_link_libraries(modmul PUBLIC mulbench_lesson)
