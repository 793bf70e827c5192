# Parsing Qt's and GoogleTest's headers once saves a tenth of a clean build. Only GCC does it, so a build with Clang
# still finds a missing include.

set(MULBENCH_STANDARD_HEADERS <algorithm> <chrono> <filesystem> <functional> <map> <variant>)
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
