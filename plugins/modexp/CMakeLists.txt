include(${PROJECT_SOURCE_DIR}/cmake/AvrFirmware.cmake)
enable_language(ASM)

# This code is what gets timed, so it is optimised whatever the build type. The ifma_ and mulx_ files are
# empty on processors other than x86-64.
set(timed cpu/ifma_power.cpp cpu/mulx_kernels.S cpu/paper_methods.cpp cpu/scalar_power.cpp)
set(optimisation -O2 -falign-loops=64)
list(JOIN optimisation " " optimisation_text)
mulbench_add_library(modexp
  counting.cpp description.cpp formulas.cpp inputs.cpp oracle.cpp problem.cpp settings.cpp study.cpp
  avr/avr_target.cpp avr/job.cpp avr/method_job.cpp avr/tuned_job.cpp
  cpu/cpu_target.cpp cpu/gmp_peer.cpp cpu/openssl_peer.cpp cpu/tuned.cpp ${timed} code_hash.inc)
target_link_libraries(modexp PUBLIC mulbench_plugin mulbench_avr_firmware OpenSSL::Crypto PRIVATE mulbench_cpu)
mulbench_embed_text(modexp published.toml)
add_subdirectory(lesson)
set_property(SOURCE ${timed} PROPERTY COMPILE_OPTIONS ${optimisation})
set_property(SOURCE counting.cpp PROPERTY COMPILE_OPTIONS -O1)

pkg_check_modules(Gmp IMPORTED_TARGET gmp)
if(Gmp_FOUND)
  target_link_libraries(modexp PRIVATE PkgConfig::Gmp)
  set_property(SOURCE cpu/gmp_peer.cpp PROPERTY COMPILE_DEFINITIONS MULBENCH_HAVE_GMP)
endif()

set(compiler "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")
set_property(SOURCE cpu/cpu_target.cpp PROPERTY COMPILE_DEFINITIONS "MULBENCH_COMPILER=\"${compiler}\"")
file(GLOB headers RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.h cpu/*.h)
set(hasher ${PROJECT_SOURCE_DIR}/cmake/CodeHash.cmake)
add_custom_command(OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/code_hash.inc
  COMMAND ${CMAKE_COMMAND} "-DFILES=${timed};${headers}" -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/code_hash.inc
          "-DSETTINGS=${compiler} ${CMAKE_CXX_FLAGS} ${optimisation_text}" -P ${hasher}
  DEPENDS ${timed} ${headers} ${hasher}
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Hashing the modexp CPU sources"
  VERBATIM)
target_include_directories(modexp PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

# One program for each method, so that its size is that method's flash.
set(avr_optimisation -O2)
set(files classical morita_yang montgomery montgomery_cm dr dr_cm barrett)
set(classes Classical MoritaYang Montgomery MontgomeryCm DiminishedRadix DiminishedRadixCm Barrett)
foreach(file class IN ZIP_LISTS files classes)
  mulbench_embed_firmware(modexp ${file}_elf MCU atmega128 NAMESPACE mulbench::modexp
    SOURCES avr/firmware.cpp ENTRIES mulbench_modexp FLAGS ${avr_optimisation} -DMULBENCH_METHOD=${class})
endforeach()
mulbench_embed_firmware(modexp tuned_elf MCU atmega128 NAMESPACE mulbench::modexp
  SOURCES avr/tuned_firmware.cpp avr/tuned_rows.S ENTRIES mulbench_modexp FLAGS ${avr_optimisation})
set_property(SOURCE avr/method_job.cpp avr/tuned_job.cpp PROPERTY COMPILE_DEFINITIONS
  "MULBENCH_AVR_COMPILER=\"${MULBENCH_AVR_COMPILER} ${avr_optimisation}\"")

mulbench_add_plugin(modexp ${PROJECT_BINARY_DIR}/${MULBENCH_PLUGIN_FOLDER} entry.cpp)
target_link_libraries(modexp_plugin PRIVATE modexp)
