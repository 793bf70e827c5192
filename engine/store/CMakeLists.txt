target_sources(mulbench_engine PRIVATE
  connection.cpp damage.cpp point_rows.cpp salvage.cpp schema.cpp ${MULBENCH_SYSTEM_FILE})
