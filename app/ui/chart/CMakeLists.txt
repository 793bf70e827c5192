target_sources(mulbench_ui PRIVATE
  captions.cpp chart_view.cpp lettering.cpp marks.cpp picture.cpp plot.cpp scale.cpp series_style.cpp)
