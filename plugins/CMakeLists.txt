# Every folder here is a study. Adding one touches nothing else.
add_custom_target(mulbench_plugins)

# The plugin of the library `study`. Its build is known by the code in its folder and in the engine's folders named.
function(mulbench_add_study study)
  list(TRANSFORM ARGN REPLACE ".+" "${PROJECT_SOURCE_DIR}/engine/\\0/*" OUTPUT_VARIABLE engine)
  file(GLOB_RECURSE measured * ${engine})
  list(FILTER measured EXCLUDE REGEX "/${study}/(lesson/.*|published\\.toml)$|/\\.[^/]*$")
  mulbench_add_plugin(${study} ${PROJECT_BINARY_DIR}/${MULBENCH_PLUGIN_FOLDER} entry.cpp MEASURES ${measured})
  target_link_libraries(${study}_plugin PRIVATE ${study})
  add_dependencies(mulbench_plugins ${study}_plugin)
endfunction()

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR})
mulbench_add_subfolders(.)
