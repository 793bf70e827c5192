target_sources(mulbench_engine PRIVATE
  cell_text.cpp documents.cpp numbers.cpp records.cpp rows.cpp table_runs.cpp typeset.cpp units.cpp)
