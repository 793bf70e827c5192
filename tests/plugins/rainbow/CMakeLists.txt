include(${PROJECT_SOURCE_DIR}/cmake/AvrFirmware.cmake)

mulbench_add_test(rainbow_test
  SOURCES avx2_products.cpp products_test.cpp reference_test.cpp strategies_test.cpp study_test.cpp
  LIBRARIES rainbow mulbench_cpu mulbench_engine)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  mulbench_compile_with(-mavx2 avx2_products.cpp)
endif()

mulbench_embed_firmware(rainbow_test products_program
  MCU atxmega256a3bu NAMESPACE mulbench::rainbow ENTRIES multiply_all
  SOURCES products_firmware.cpp ${PROJECT_SOURCE_DIR}/plugins/rainbow/avr/firmware/table_engine.S
  FLAGS -O2 -DRAINBOW_VINEGAR=4 -DRAINBOW_OIL=16)

mulbench_add_test(rainbow_lesson_test SOURCES lesson_test.cpp LIBRARIES rainbow lesson_checks)
