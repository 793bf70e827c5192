mulbench_add_library(mulbench_ui
  axis_field.cpp
  background_run.cpp
  card_delegate.cpp
  chart_controls.cpp
  code_list.cpp
  code_trust.cpp
  error_banner.cpp
  explore_page.cpp
  export_menu.cpp
  file_dialog.cpp
  flow_layout.cpp
  import_flow.cpp
  label_dialog.cpp
  latest_job.cpp
  launcher_dialog.cpp
  launcher_switch.cpp
  main_window.cpp
  main_window_parts.cpp
  manual_window.cpp
  points_model.cpp
  points_table.cpp
  row_table.cpp
  run_bar.cpp
  run_list.cpp
  run_view.cpp
  runs_model.cpp
  study_panel.cpp
  sweep_editor.cpp
  sweep_files.cpp
  table_painting.cpp
  text.cpp
  theme.cpp
  theme_menu.cpp
  window_graphics.cpp
  window_layout.cpp
  ${PROJECT_SOURCE_DIR}/resources/resources.qrc)
set_target_properties(mulbench_ui PROPERTIES AUTOMOC ON AUTORCC ON)
mulbench_precompile(mulbench_ui ${MULBENCH_WINDOW_HEADERS})
target_link_libraries(mulbench_ui PUBLIC mulbench_app Qt6::Widgets PRIVATE Qt6::Svg QCustomPlotQt6::QCustomPlotQt6)

add_subdirectory(chart)
add_subdirectory(compare)
add_subdirectory(inspector)
add_subdirectory(scorecard)
add_subdirectory(lesson)
