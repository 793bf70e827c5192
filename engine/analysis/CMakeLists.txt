target_sources(mulbench_engine PRIVATE compare.cpp repeat.cpp scorecard.cpp)
