mulbench_add_library(rainbow_lesson
  chip_run.cpp elimination.cpp field_product.cpp flash_map.cpp flash_tour.cpp outline.cpp
  toy.cpp toy_signing.cpp toy_verifying.cpp)
target_link_libraries(rainbow_lesson PUBLIC rainbow_chip mulbench_lesson)
target_link_libraries(rainbow PUBLIC rainbow_lesson)

mulbench_embed_firmware(rainbow_lesson one_product_program
  MCU atxmega256a3bu NAMESPACE mulbench::rainbow ENTRIES by_subfield by_full_table by_log_table
  SOURCES product_firmware.cpp FLAGS -O2)
