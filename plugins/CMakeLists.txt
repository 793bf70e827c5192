# Every folder here is a study. Adding one touches nothing else.
add_custom_target(mulbench_plugins)

include(${PROJECT_SOURCE_DIR}/cmake/AvrFirmware.cmake)

# mulbench_add_study(STUDY FOLDERS folder... ENGINE folder... LIBRARIES library...)
# The library STUDY, of the sources here and in the FOLDERS, and its plugin. Its build is known by all the code under
# this folder, and by that in the ENGINE's folders.
function(mulbench_add_study study)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS;ENGINE;LIBRARIES")
  mulbench_sources_in(sources . ${arg_FOLDERS})
  list(FILTER sources EXCLUDE REGEX "^entry\\.cpp$|firmware\\.cpp$")
  mulbench_add_library(${study} ${sources})
  target_link_libraries(${study} PUBLIC mulbench_plugin ${arg_LIBRARIES})
  mulbench_embed_text(${study} published.toml)
  if(lesson IN_LIST arg_FOLDERS)
    mulbench_embed_text(${study} lesson/guide.toml)
  endif()

  list(TRANSFORM arg_ENGINE REPLACE ".+" "${PROJECT_SOURCE_DIR}/engine/\\0/*" OUTPUT_VARIABLE engine)
  file(GLOB_RECURSE measured * ${engine})
  list(FILTER measured EXCLUDE REGEX "/${study}/(lesson/.*|published\\.toml)$|/\\.[^/]*$")
  mulbench_add_plugin(${study} ${PROJECT_BINARY_DIR}/${MULBENCH_PLUGIN_FOLDER} entry.cpp MEASURES ${measured})
  target_link_libraries(${study}_plugin PRIVATE ${study})
  add_dependencies(mulbench_plugins ${study}_plugin)
endfunction()

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR})
mulbench_add_subfolders(.)
