target_sources(mulbench_engine PRIVATE point_rows.cpp schema.cpp ${MULBENCH_SYSTEM_FILE})
