target_sources(mulbench_ui PRIVATE paper_card.cpp scorecard_page.cpp)
