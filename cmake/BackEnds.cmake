# A back end that is switched off needs none of its tools. Its studies stay, with their published figures, and
# its points are skipped with the remedy. The GPU switches are in Gpu.cmake.
option(MULBENCH_AVR "Build the AVR back end, which needs simavr, libelf and avr-gcc" ON)
option(MULBENCH_RTL "Build the RTL back end, which needs Verilator" ON)
option(MULBENCH_CPU "Time kernels on the host's processor" ON)
