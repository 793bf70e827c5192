# The headers that most files need are parsed once. Only GCC does it, so a build with Clang still
# finds a missing include.

set(MULBENCH_STANDARD_HEADERS <algorithm> <chrono> <filesystem> <functional> <map> <memory> <set> <span> <sstream> <variant>)
set(MULBENCH_WINDOW_HEADERS <QApplication> <QLayout> <QPainter> <QWidget>)

function(mulbench_precompile target)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    target_precompile_headers(${target} PRIVATE ${MULBENCH_STANDARD_HEADERS} ${ARGN})
  endif()
endfunction()

# The two must have the same options, and `target` all the definitions of `owner`.
function(mulbench_reuse_precompiled target owner)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    target_precompile_headers(${target} REUSE_FROM ${owner})
  endif()
endfunction()

# mulbench_add_headers(NAME [HEADERS header...] [LIBRARIES library...]), for other targets to reuse.
function(mulbench_add_headers name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "HEADERS;LIBRARIES")
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "")
  add_library(${name} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  target_link_libraries(${name} PRIVATE mulbench_options ${arg_LIBRARIES})
  mulbench_precompile(${name} ${arg_HEADERS})
endfunction()

mulbench_add_headers(mulbench_headers HEADERS <fmt/format.h>)
