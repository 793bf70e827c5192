find_package(Iconv REQUIRED)

target_sources(mulbench_engine PRIVATE
  cell_text.cpp documents.cpp encoding.cpp numbers.cpp records.cpp rows.cpp system_iconv.cpp table_runs.cpp units.cpp)
target_link_libraries(mulbench_engine PRIVATE Iconv::Iconv OpenSSL::Crypto)
