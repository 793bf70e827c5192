mulbench_sources_in(sources lab system workers)
mulbench_add_library(mulbench_app ${sources})
target_link_libraries(mulbench_app PUBLIC mulbench_engine Qt6::Core)

# A command only passes its arguments on, and CLI11 is slow to optimise.
mulbench_sources_in(sources commands)
mulbench_add_library(mulbench_commands OWN_OPTIONS ${sources})
target_compile_options(mulbench_commands PRIVATE -Og)
mulbench_embed_text(mulbench_commands commands/mulbench.1.in)
target_link_libraries(mulbench_commands PUBLIC mulbench_app PRIVATE CLI11::CLI11)
target_compile_definitions(mulbench_commands PRIVATE MULBENCH_VERSION="${PROJECT_VERSION}")

file(GLOB folders ui/*)
mulbench_sources_in(sources ${folders})
mulbench_add_library(mulbench_ui OWN_OPTIONS ${sources})
target_sources(mulbench_ui PRIVATE ${PROJECT_SOURCE_DIR}/resources/resources.qrc)
set_target_properties(mulbench_ui PROPERTIES AUTOMOC ON AUTORCC ON)
mulbench_precompile(mulbench_ui <fmt/format.h> ${MULBENCH_WINDOW_HEADERS})
target_link_libraries(mulbench_ui PUBLIC mulbench_app Qt6::Widgets QCustomPlotQt6::QCustomPlotQt6 PRIVATE Qt6::Svg)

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
