# Builds SystemVerilog into C++ models. Verilator's own verilate() runs at every configure, compiles its
# run-time library for each target and makes a dozen files of each model, which takes several times as long.

# As a script: joins the C++ in FOLDERS into fast.cpp, and slow.cpp for what runs only once.
if(CMAKE_SCRIPT_MODE_FILE)
  foreach(folder IN LISTS FOLDERS)
    cmake_path(GET folder FILENAME class)
    file(GLOB sources ${folder}/*.cpp)
    foreach(source IN LISTS sources)
      file(READ ${source} text)
      # The one name that lacks the model's prefix.
      string(REGEX REPLACE "([ &])trace_init([(,])" "\\1${class}_trace_init\\2" text "${text}")
      if(source MATCHES "(Slow|Syms|__Trace__[0-9]+)\\.cpp$")
        string(APPEND slow "${text}")
      else()
        string(APPEND fast "${text}")
      endif()
    endforeach()
  endforeach()
  file(WRITE fast.cpp "${fast}")
  file(WRITE slow.cpp "${slow}")
  return()
endif()

include_guard(GLOBAL)
find_program(MULBENCH_VERILATOR verilator)
if(NOT MULBENCH_VERILATOR)
  message(FATAL_ERROR "Verilator was not found. Install verilator, or configure with -DMULBENCH_RTL=OFF.")
endif()

# Generated and third-party code: no warnings, and no more optimisation than pays.
function(mulbench_add_verilator_runtime name)
  execute_process(COMMAND ${MULBENCH_VERILATOR} --getenv VERILATOR_ROOT
    OUTPUT_VARIABLE root OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT
    "#include <verilated.cpp>\n#include <verilated_threads.cpp>\n#include <verilated_vcd_c.cpp>\n")
  add_library(${name} STATIC ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  target_include_directories(${name} SYSTEM PUBLIC ${root}/include ${root}/include/vltstd)
  # Its tracer, here and in each model's slow part, keeps 64-bit signals at 32-bit boundaries.
  target_compile_options(${name} PRIVATE -w -O0 -fno-sanitize=alignment)
  target_link_libraries(${name} PUBLIC Threads::Threads)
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
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${library}/${class})
  add_custom_command(OUTPUT ${folder}/${class}.h
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${folder}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}
    # Warnings differ between versions, so they are left to scripts/lint.
    COMMAND ${MULBENCH_VERILATOR} --cc --prefix ${class} --Mdir ${folder} --top-module ${top} -Wno-fatal
      --trace --trace-structs --trace-depth 2 --no-trace-params --timescale 1ps/1ps --expand-limit 4
      ${ARGN} ${sources}
    DEPENDS ${sources} COMMENT "Verilating ${class}" VERBATIM)
  set_property(DIRECTORY APPEND PROPERTY ${library}_folders ${folder})
  set_property(DIRECTORY APPEND PROPERTY ${library}_headers ${folder}/${class}.h)
endfunction()

# The library of all the models that mulbench_verilate() has made for it.
function(mulbench_add_verilated_library library)
  get_directory_property(folders ${library}_folders)
  get_directory_property(headers ${library}_headers)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${library})
  add_custom_command(OUTPUT ${folder}/fast.cpp ${folder}/slow.cpp
    COMMAND ${CMAKE_COMMAND} "-DFOLDERS=${folders}" -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${headers} ${CMAKE_CURRENT_FUNCTION_LIST_FILE} WORKING_DIRECTORY ${folder} VERBATIM)
  add_library(${library} STATIC ${folder}/fast.cpp ${folder}/slow.cpp)
  set_source_files_properties(${folder}/fast.cpp PROPERTIES COMPILE_OPTIONS "-w;-O1")
  set_source_files_properties(${folder}/slow.cpp PROPERTIES COMPILE_OPTIONS "-w;-O0;-fno-sanitize=alignment")
  target_include_directories(${library} SYSTEM PUBLIC ${folders})
  target_link_libraries(${library} PUBLIC mulbench_verilator_runtime)
endfunction()
