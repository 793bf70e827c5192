target_sources(mulbench_engine PRIVATE point_rows.cpp schema.cpp system_posix.cpp)
