target_sources(program_test PRIVATE database_test.cpp leak_test.cpp loss_test.cpp systems_test.cpp tables_test.cpp)
