# For plugins and the application alike.
mulbench_add_library(mulbench_lesson outline.cpp playback.cpp protocol.cpp recorder.cpp timeline.cpp trace.cpp)
target_link_libraries(mulbench_lesson PUBLIC mulbench_core)
# Every study has it, also one that is built against the installed package.
target_link_libraries(mulbench_plugin INTERFACE mulbench_lesson)

mulbench_add_library(mulbench_lesson_client show.cpp)
target_link_libraries(mulbench_lesson_client
  PUBLIC mulbench_lesson mulbench_engine PRIVATE $<TARGET_NAME_IF_EXISTS:FastFloat::fast_float>)
