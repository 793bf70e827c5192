# What a study's CMakeLists.txt calls, in our tree or against the installed package.

# A plugin in `folder`, whose file is named after its study.
function(mulbench_add_plugin study folder)
  add_library(${study}_plugin MODULE ${ARGN})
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
