# Builds SystemVerilog into C++ models as Verilator's own makefile does: the files that it lists for a model are
# included, unchanged, into translation units that hold no other model. Its verilate() for CMake is not used, because
# in 5.052 that fails in a folder with a space in its name.

# As a script: writes CLASS_FAST.cpp, and CLASS_SLOW.cpp for what runs only once.
if(CMAKE_SCRIPT_MODE_FILE)
  file(READ ${CLASS}/${CLASS}_classes.mk manifest)
  string(REPLACE "\\\n" "" manifest "${manifest}")
  foreach(speed FAST SLOW)
    string(REGEX MATCHALL "VM_(CLASSES|SUPPORT)_${speed} \\+=[^\n]*" lists "${manifest}")
    string(REGEX MATCHALL "${CLASS}[A-Za-z0-9_]*" names "${lists}")
    list(TRANSFORM names REPLACE ".+" "#include \"${CLASS}/\\0.cpp\"\n")
    file(WRITE ${CLASS}_${speed}.cpp ${names})
  endforeach()
  return()
endif()

include_guard(GLOBAL)
find_program(MULBENCH_VERILATOR verilator)
if(NOT MULBENCH_VERILATOR)
  message(FATAL_ERROR "Verilator was not found. Install verilator, or configure with -DMULBENCH_RTL=OFF.")
endif()

# Generated and third-party code gets no warnings, and no more optimisation than pays. The tracer keeps 64-bit
# signals at 32-bit boundaries.
function(mulbench_add_verilator_runtime name)
  execute_process(COMMAND ${MULBENCH_VERILATOR} --getenv VERILATOR_ROOT
    OUTPUT_VARIABLE root OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  set(folder ${root}/include)
  add_library(${name} STATIC ${folder}/verilated.cpp ${folder}/verilated_threads.cpp ${folder}/verilated_vcd_c.cpp)
  target_include_directories(${name} SYSTEM PUBLIC ${folder} ${folder}/vltstd)
  target_compile_options(${name} PRIVATE -w -O0 -fno-sanitize=alignment)
  target_link_libraries(${name} PUBLIC Threads::Threads)
endfunction()

# A library for mulbench_verilate() to add models to.
function(mulbench_add_verilated_library library)
  add_library(${library}_slow OBJECT)
  add_library(${library} STATIC $<TARGET_OBJECTS:${library}_slow>)
  target_compile_options(${library}_slow PRIVATE -w -O0 -fno-sanitize=alignment)
  target_compile_options(${library} PRIVATE -w -O1 -fno-sanitize=alignment)
  foreach(target ${library} ${library}_slow)
    target_link_libraries(${target} PUBLIC mulbench_verilator_runtime)
    mulbench_precompile(${target} <verilated.h> <verilated_vcd_c.h>)
  endforeach()
endfunction()

# mulbench_verilate(LIBRARY CLASS TOP.f [VERILATOR_OPTION...])
# Makes the model CLASS, in CLASS.h, of the module TOP, whose files TOP.f lists.
function(mulbench_verilate library class list)
  cmake_path(ABSOLUTE_PATH list)
  cmake_path(GET list STEM top)
  cmake_path(GET list PARENT_PATH source_folder)
  file(STRINGS ${list} sources)
  list(TRANSFORM sources PREPEND ${source_folder}/)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${list})
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${library})
  file(MAKE_DIRECTORY ${folder})
  add_custom_command(OUTPUT ${folder}/${class}/${class}.h ${folder}/${class}_FAST.cpp ${folder}/${class}_SLOW.cpp
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${class}
    # Warnings differ between versions, so they are left to scripts/lint.
    COMMAND ${MULBENCH_VERILATOR} --cc --prefix ${class} --Mdir ${class} --top-module ${top} -Wno-fatal
      --trace --trace-structs --trace-depth 2 --no-trace-params --timescale 1ps/1ps --expand-limit 4
      ${ARGN} ${sources}
    COMMAND ${CMAKE_COMMAND} -DCLASS=${class} -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${sources} ${MULBENCH_VERILATOR} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    WORKING_DIRECTORY ${folder} COMMENT "Verilating ${class}" VERBATIM)
  target_sources(${library} PRIVATE ${folder}/${class}_FAST.cpp)
  target_sources(${library}_slow PRIVATE ${folder}/${class}_SLOW.cpp)
  target_include_directories(${library} SYSTEM INTERFACE ${folder}/${class})
endfunction()
