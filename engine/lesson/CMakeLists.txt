# For plugins and the application alike.
mulbench_add_library(mulbench_lesson outline.cpp playback.cpp protocol.cpp recorder.cpp timeline.cpp trace.cpp)
target_link_libraries(mulbench_lesson PUBLIC mulbench_core)

mulbench_add_library(mulbench_lesson_client show.cpp)
target_link_libraries(mulbench_lesson_client PUBLIC mulbench_lesson mulbench_engine)
