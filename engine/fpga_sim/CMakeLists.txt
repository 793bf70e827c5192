include(${PROJECT_SOURCE_DIR}/cmake/Verilator.cmake)
mulbench_add_verilator_runtime(mulbench_verilator_runtime)

mulbench_add_library(mulbench_fpga_sim design.cpp simulator.cpp synthesis.cpp system_posix.cpp)
target_link_libraries(mulbench_fpga_sim PUBLIC mulbench_core mulbench_verilator_runtime PRIVATE OpenSSL::Crypto)
