target_sources(multiprecision PRIVATE
  captions.cpp data_flow.cpp diamond.cpp key_steps.cpp outline.cpp trace.cpp watched_run.cpp)
target_link_libraries(multiprecision PUBLIC mulbench_lesson)
