# Programs for an AVR, compiled by the build and carried inside a plugin.
include_guard(GLOBAL)

if(MULBENCH_AVR)
  find_program(MULBENCH_AVR_GCC avr-gcc)
  if(NOT MULBENCH_AVR_GCC)
    message(FATAL_ERROR "avr-gcc was not found. Install gcc-avr and avr-libc, or configure with -DMULBENCH_AVR=OFF.")
  endif()
  execute_process(COMMAND ${MULBENCH_AVR_GCC} -dumpversion OUTPUT_VARIABLE version OUTPUT_STRIP_TRAILING_WHITESPACE)
endif()
set(MULBENCH_AVR_COMPILER "avr-gcc ${version}" CACHE INTERNAL "For a point's environment")

# Links .c, .cpp (C++14) and .S files, in their order and without start-up code, and defines in `target`
#
#   std::span<const uint8_t> NAMESPACE::name();  // the ELF file, for avr::parse_elf()
#
# which the caller declares. With ENTRIES, all that those functions do not reach is left out, so that the
# image's size is their cost in flash. FLAGS go to the compiler and to the linker. Includes are written from
# the top of the tree. Without the AVR back end, the file is empty.
function(mulbench_embed_firmware target name)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "MCU;NAMESPACE" "SOURCES;ENTRIES;FLAGS;DEPENDS")
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/firmware/${name})
  if(NOT MULBENCH_AVR)
    file(CONFIGURE OUTPUT ${folder}/absent.cpp CONTENT
      "#include <cstdint>\n#include <span>\nnamespace ${arg_NAMESPACE} { std::span<const uint8_t> ${name}() { return {}; } }\n")
    target_sources(${target} PRIVATE ${folder}/absent.cpp)
    return()
  endif()
  file(MAKE_DIRECTORY ${folder})
  set(compiler ${MULBENCH_AVR_GCC} -mmcu=${arg_MCU} ${arg_FLAGS})
  set(warnings -Wall -Wextra $<$<BOOL:${MULBENCH_WERROR}>:-Werror>)

  set(objects)
  foreach(source IN LISTS arg_SOURCES)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source FILENAME file)
    set(object ${folder}/${file}.o)
    set(language -gdwarf-2 -g1)  # line numbers, for leaks and profiles
    if(file MATCHES "\\.S$")
      set(language -Wa,-gdwarf-2)
    elseif(file MATCHES "\\.cpp$")
      list(APPEND language -std=c++14 -fno-exceptions -fno-rtti -fno-threadsafe-statics)
    endif()
    add_custom_command(OUTPUT ${object}
      COMMAND ${compiler} ${language} ${warnings} -ffunction-sections -fdata-sections -I${PROJECT_SOURCE_DIR}
              -MD -MF ${object}.d -c ${source} -o ${object}
      DEPENDS ${source} ${arg_DEPENDS}
      DEPFILE ${object}.d
      COMMENT "Compiling ${file} for ${name} (${arg_MCU})"
      VERBATIM COMMAND_EXPAND_LISTS)
    list(APPEND objects ${object})
  endforeach()

  set(pruning)
  if(arg_ENTRIES)
    list(GET arg_ENTRIES 0 first)
    list(TRANSFORM arg_ENTRIES PREPEND -Wl,--undefined= OUTPUT_VARIABLE pruning)
    list(APPEND pruning -Wl,--entry=${first} -Wl,--gc-sections)
  endif()
  set(elf ${folder}/${name}.elf)
  add_custom_command(OUTPUT ${elf}
    COMMAND ${compiler} -nostartfiles ${pruning} ${objects} -o ${elf}
    DEPENDS ${objects}
    COMMENT "Linking ${name}.elf"
    VERBATIM)

  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embedded_firmware.cpp.in ${folder}/${name}.cpp @ONLY)
  set_source_files_properties(${folder}/${name}.cpp PROPERTIES OBJECT_DEPENDS ${elf})
  target_sources(${target} PRIVATE ${folder}/${name}.cpp ${elf})
endfunction()
