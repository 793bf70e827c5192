target_sources(mulbench_ui PRIVATE
  choice_bar.cpp ink.cpp lattice_views.cpp legend.cpp lesson_window.cpp list_views.cpp loader.cpp scene.cpp
  slides.cpp transport.cpp waveform_view.cpp)
target_link_libraries(mulbench_ui PUBLIC mulbench_lesson_client)
