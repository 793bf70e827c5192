mulbench_add_library(mulbench_app child_process.cpp launcher.cpp system_posix.cpp text_export.cpp worker_process.cpp)
target_link_libraries(mulbench_app PUBLIC mulbench_engine Qt6::Core)

mulbench_add_library(mulbench_commands
  command_line.cpp
  commands/chart_options.cpp
  commands/code_options.cpp
  commands/compare.cpp
  commands/context.cpp
  commands/doctor.cpp
  commands/eval.cpp
  commands/export.cpp
  commands/export_picture.cpp
  commands/file_options.cpp
  commands/import.cpp
  commands/lesson.cpp
  commands/list.cpp
  commands/results.cpp
  commands/run.cpp
  commands/sketch.cpp
  progress_bar.cpp)
target_link_libraries(mulbench_commands PUBLIC mulbench_app PRIVATE CLI11::CLI11 mulbench_lesson_client)
target_compile_definitions(mulbench_commands PRIVATE MULBENCH_VERSION="${PROJECT_VERSION}")

add_subdirectory(ui)

add_executable(mulbench main.cpp)
target_link_libraries(mulbench PRIVATE mulbench_commands mulbench_ui)
add_dependencies(mulbench mulbench-worker mulbench_plugins)
