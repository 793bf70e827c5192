target_sources(mulbench_ui PRIVATE compare_page.cpp differences_model.cpp ratio_delegate.cpp)
