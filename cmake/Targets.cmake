# Settings for all of our own code. Includes are written from the top of the tree.
add_library(mulbench_options INTERFACE)
target_include_directories(mulbench_options INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<INSTALL_INTERFACE:include/mulbench>)
target_compile_features(mulbench_options INTERFACE $<INSTALL_INTERFACE:cxx_std_20>)
target_link_libraries(mulbench_options INTERFACE fmt::fmt)
if(fmt_VERSION VERSION_GREATER_EQUAL 11)
  # Our includes are written for fmt 9. Later ones have moved fmt::format and fmt::join to other headers.
  target_compile_options(mulbench_options INTERFACE $<$<COMPILE_LANGUAGE:CXX>:--include=fmt/ranges.h>)
endif()
set(warnings
  -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
  # GCC 12 warns falsely inside std::string and std::variant (GCC bugs 105329 and 80635).
  $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict -Wno-maybe-uninitialized>
  # Later ones take the temporary key in name_at(point, "target") for what the result refers to.
  $<$<AND:$<CXX_COMPILER_ID:GNU>,$<VERSION_GREATER_EQUAL:$<CXX_COMPILER_VERSION>,13>>:-Wno-dangling-reference>
  # Clang 19 warns inside the std::stable_sort of libstdc++ 12.
  $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>
  $<$<BOOL:${MULBENCH_WERROR}>:-Werror>)
target_compile_options(mulbench_options INTERFACE "$<BUILD_INTERFACE:${warnings}>")

# Most of our code waits for a user, a disk or a worker, and higher levels only make it slow to build. Simulators and
# generators ask for -O2, and what is timed has flags of its own.
string(REPLACE -O3 -O1 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

# Most of the compiler's time goes to instances of the same templates, so a release build gives it a folder at a time.
# A name that is private to a file must therefore be unique in its folder.
string(COMPARE EQUAL "${CMAKE_SYSTEM_NAME} ${CMAKE_BUILD_TYPE}" "Linux Release" by_folder)
option(MULBENCH_UNITY "Compile each folder as one unit, which is faster from clean and slower after an edit" ${by_folder})

# mulbench_add_library(NAME [OWN_OPTIONS] SOURCES...)
# A static library of the project. With OWN_OPTIONS, the common precompiled headers would not fit it.
function(mulbench_add_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg OWN_OPTIONS "" "")
  add_library(${name} STATIC ${arg_UNPARSED_ARGUMENTS})
  target_link_libraries(${name} PUBLIC mulbench_options)
  if(NOT arg_OWN_OPTIONS)
    mulbench_reuse_precompiled(${name} mulbench_headers)
  endif()
  cmake_language(EVAL CODE "cmake_language(DEFER CALL mulbench_group_by_folder ${name})")
endfunction()

function(mulbench_group_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${MULBENCH_UNITY} UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    if(IS_ABSOLUTE ${source})
      continue()  # generated, and a group would lose its OBJECT_DEPENDS
    endif()
    cmake_path(GET source PARENT_PATH folder)
    string(MAKE_C_IDENTIFIER "in/${folder}" group)
    set_property(SOURCE ${source} PROPERTY UNITY_GROUP ${group})
  endforeach()
endfunction()

# Sets `result` to the sources in the folders, less those that are named for another operating system.
function(mulbench_sources_in result)
  set(sources "")
  foreach(folder IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH folder NORMALIZE)
    file(GLOB found RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${folder}/*.cpp)
    list(APPEND sources ${found})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folder})
  endforeach()
  list(FILTER sources EXCLUDE REGEX "_(${MULBENCH_OTHER_SYSTEMS})\\.cpp$")
  set(${result} ${sources} PARENT_SCOPE)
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

include(${CMAKE_CURRENT_LIST_DIR}/Plugin.cmake)
