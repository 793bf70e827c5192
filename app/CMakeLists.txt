mulbench_add_library(mulbench_app child_process.cpp launcher.cpp ${MULBENCH_SYSTEM_FILE} text_export.cpp worker_process.cpp)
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
  completion.cpp
  grammar.cpp
  man_page.cpp
  progress_bar.cpp)
set_property(SOURCE grammar.cpp PROPERTY COMPILE_OPTIONS -O0)  # CLI11 is slow to optimise
mulbench_embed_text(mulbench_commands mulbench.1.in)
target_link_libraries(mulbench_commands PUBLIC mulbench_app PRIVATE CLI11::CLI11 mulbench_lesson_client)
target_compile_definitions(mulbench_commands PRIVATE MULBENCH_VERSION="${PROJECT_VERSION}")

add_subdirectory(ui)

add_executable(mulbench main.cpp)
target_link_libraries(mulbench PRIVATE mulbench_commands mulbench_ui)
mulbench_use_utf8(mulbench)
add_dependencies(mulbench mulbench-worker mulbench_plugins)

# The program writes its own man page, so a build for another machine has none.
if(UNIX AND NOT CMAKE_CROSSCOMPILING)
  add_custom_command(TARGET mulbench POST_BUILD
    COMMAND mulbench --man-page > mulbench.1
    COMMAND gzip -9 --no-name --force mulbench.1
    VERBATIM)
endif()
