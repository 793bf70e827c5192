# Settings for all of our own code. Includes are written from the top of the tree.
add_library(mulbench_options INTERFACE)
target_include_directories(mulbench_options INTERFACE ${PROJECT_SOURCE_DIR})
target_link_libraries(mulbench_options INTERFACE fmt::fmt)
target_compile_options(mulbench_options INTERFACE
  -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
  # GCC 12 warns falsely inside std::string and std::variant (GCC bugs 105329 and 80635).
  $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict -Wno-maybe-uninitialized>
  $<$<BOOL:${MULBENCH_WERROR}>:-Werror>)

# A static library of the project.
function(mulbench_add_library name)
  add_library(${name} STATIC ${ARGN})
  target_link_libraries(${name} PUBLIC mulbench_options)
endfunction()

# Adds each subfolder of `parent` that has a CMakeLists.txt.
function(mulbench_add_subfolders parent)
  file(GLOB lists RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${parent}/*/CMakeLists.txt)
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
  endforeach()
endfunction()

set(MULBENCH_PLUGIN_FOLDER lib/mulbench/plugins)  # beside bin/

# A plugin in `folder`, whose file is named after its study.
function(mulbench_add_plugin study folder)
  add_library(${study}_plugin MODULE ${ARGN})
  target_link_libraries(${study}_plugin PRIVATE mulbench_plugin)
  set_target_properties(${study}_plugin PROPERTIES PREFIX "" OUTPUT_NAME ${study} LIBRARY_OUTPUT_DIRECTORY ${folder})
endfunction()

# Lets the target write `#include "FILE.inc"` where it wants the text of FILE as a string literal.
function(mulbench_embed_text target file)
  file(READ ${file} text)
  file(CONFIGURE OUTPUT embedded/${file}.inc CONTENT "R\"embedded(@text@)embedded\"\n" @ONLY)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
endfunction()
