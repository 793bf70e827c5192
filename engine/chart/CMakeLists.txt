target_sources(mulbench_engine PRIVATE amdahl.cpp chart_data.cpp chart_entries.cpp chart_fit.cpp)
