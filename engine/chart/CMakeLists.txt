target_sources(mulbench_engine PRIVATE
  across_studies.cpp
  amdahl.cpp
  baseline.cpp
  carry_over.cpp
  chart_arguments.cpp
  chart_data.cpp
  chart_defaults.cpp
  chart_entries.cpp
  chart_fit.cpp
  chart_words.cpp
  grouping.cpp
  pareto.cpp
  partition.cpp
  run_index.cpp)
