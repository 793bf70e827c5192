target_sources(mulbench_engine PRIVATE html.cpp latex.cpp markdown.cpp report.cpp summary.cpp)
