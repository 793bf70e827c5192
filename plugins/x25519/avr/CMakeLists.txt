include(${PROJECT_SOURCE_DIR}/cmake/AvrFirmware.cmake)

mulbench_add_library(x25519_avr avr_target.cpp)
target_link_libraries(x25519_avr PUBLIC x25519_oracle mulbench_avr_firmware PRIVATE OpenSSL::Crypto)
target_compile_definitions(x25519_avr PRIVATE "MULBENCH_AVR_COMPILER=\"${MULBENCH_AVR_COMPILER} -O2\"")

# One program for each operation, so that its size is that operation's flash.
foreach(operation scalar_multiply field_multiply)
  mulbench_embed_firmware(x25519_avr ${operation}_elf MCU atmega2560 NAMESPACE mulbench::x25519
    SOURCES ladder.c field.S ENTRIES ${operation} long_multiply long_square FLAGS -O2)
endforeach()
