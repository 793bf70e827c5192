target_sources(mulbench_ui PRIVATE code_dialog.cpp inspector.cpp sample_strip.cpp)
