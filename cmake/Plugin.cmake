# What a study's CMakeLists.txt calls, in our tree or against the installed package.

# mulbench_record_build(TARGET NAME FILES file... [SETTINGS text] [OPTIONS option...])
# Writes NAME.h for the target. It defines NAME, in capitals, as a plugin::Build: a hash of the files and settings, the
# compiler, and the target's flags followed by the options.
function(mulbench_record_build target name)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "SETTINGS" "FILES;OPTIONS")
  string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
  string(TOUPPER ${name} macro)
  set(flags "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${type}} $<TARGET_PROPERTY:${target},COMPILE_OPTIONS> ${arg_OPTIONS}")
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${target}_build)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/CodeHash.cmake)
  add_custom_command(OUTPUT ${folder}/${name}.h
    COMMAND ${CMAKE_COMMAND} "-DFILES=${arg_FILES}" "-DSETTINGS=${arg_SETTINGS}" "-DFLAGS=${flags}"
            "-DCOMPILER=${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}"
            -DMACRO=${macro} -DOUTPUT=${folder}/${name}.h -P ${script}
    DEPENDS ${arg_FILES} ${script} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    COMMENT "Hashing the sources of ${target}" VERBATIM)
  target_sources(${target} PRIVATE ${folder}/${name}.h)
  target_include_directories(${target} PRIVATE ${folder})
endfunction()

# mulbench_add_plugin(STUDY FOLDER SOURCES... [MEASURES FILES...])
# A plugin in `folder`, whose file is named after its study. Its points record a hash of the sources and of the files
# after MEASURES as their `build`. The AVR compiler is part of it, since cycle counts of C code depend on that.
function(mulbench_add_plugin study folder)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" MEASURES)
  add_library(${study}_plugin MODULE ${arg_UNPARSED_ARGUMENTS})
  mulbench_record_build(${study}_plugin mulbench_plugin_build
    FILES ${arg_UNPARSED_ARGUMENTS} ${arg_MEASURES} SETTINGS "${MULBENCH_AVR_COMPILER}")
  target_link_libraries(${study}_plugin PRIVATE mulbench_plugin)
  set_target_properties(${study}_plugin PROPERTIES
    PREFIX "" OUTPUT_NAME ${study} LIBRARY_OUTPUT_DIRECTORY ${folder} CXX_VISIBILITY_PRESET hidden)
endfunction()

# Lets the target write `#include "FILE.inc"` where it wants the text of FILE as a string literal.
function(mulbench_embed_text target file)
  file(READ ${file} text)
  file(CONFIGURE OUTPUT embedded/${file}.inc CONTENT "R\"embedded(@text@)embedded\"\n" @ONLY)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
endfunction()

# Adds options for some sources. They go without the precompiled headers, which fit one set of options only.
function(mulbench_compile_with options)
  set_property(SOURCE ${ARGN} APPEND PROPERTY COMPILE_OPTIONS ${options})
  set_property(SOURCE ${ARGN} PROPERTY SKIP_PRECOMPILE_HEADERS ON)
endfunction()

# mulbench_timed_code(TARGET SOURCES file... HEADERS pattern... OPTIONS option...)
# Compiles the code that gets timed with the options, whatever the build type, and records it in mulbench_timed_build.h.
function(mulbench_timed_code target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;HEADERS;OPTIONS")
  target_sources(${target} PRIVATE ${arg_SOURCES})
  mulbench_compile_with("${arg_OPTIONS}" ${arg_SOURCES})
  file(GLOB headers ${arg_HEADERS})
  mulbench_record_build(${target} mulbench_timed_build FILES ${arg_SOURCES} ${headers} OPTIONS ${arg_OPTIONS}
    SETTINGS "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION} ${CMAKE_CXX_FLAGS} ${arg_OPTIONS}")
endfunction()

# For a file that includes engine/cpu/ifma_lanes.h, and is empty on other processors. IN_ORDER keeps an order of
# instructions that was chosen by hand.
function(mulbench_compile_for_ifma source)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
    mulbench_compile_with("-mavx512f;-mavx512dq;-mavx512ifma;-mavx512vbmi;-mbmi2;-mfma" ${source})
  endif()
  if(IN_ORDER IN_LIST ARGN AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    mulbench_compile_with(-fno-schedule-insns2 ${source})
  endif()
endfunction()
