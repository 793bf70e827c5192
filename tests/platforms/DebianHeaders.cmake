# Given as CMAKE_PROJECT_INCLUDE, lets the project configure for another system on Debian, which has our
# libraries for itself only. They become targets with headers and nothing to link, so every file can be checked
# with its real options. The targets in MULBENCH_LINKED, and ours that they need, are built in earnest.
# MULBENCH_NEWER_LIBRARIES may name a prefix whose headers are taken in place of Debian's.
include_guard(GLOBAL)

# Links to the libraries' headers alone: the C library's, beside them, would hide what the other system lacks.
set(headers ${PROJECT_BINARY_DIR}/headers)
file(MAKE_DIRECTORY ${headers}/openssl)
file(GLOB host_include /usr/include/*-linux-gnu/qt6)
cmake_path(GET host_include PARENT_PATH host_include)
list(TRANSFORM MULBENCH_NEWER_LIBRARIES APPEND /include OUTPUT_VARIABLE newer)
foreach(name CL CLI SQLiteCpp elf.h fast_float fmt gelf.h gmp.h libelf.h nlohmann qcustomplot.h qt6
    rapidcheck rapidcheck.h simavr sodium sodium.h sqlite3.h toml++ unicode)
  foreach(folder /usr/include ${host_include} ${newer})
    if(EXISTS ${folder}/${name})
      file(CREATE_LINK ${folder}/${name} ${headers}/${name} SYMBOLIC)
    endif()
  endforeach()
endforeach()
file(GLOB openssl /usr/include/openssl/* ${host_include}/openssl/*)
file(COPY ${openssl} DESTINATION ${headers}/openssl)
# Only libelf may have <elf.h>.
file(MAKE_DIRECTORY ${headers}/libelf)
foreach(name elf.h gelf.h libelf.h)
  file(RENAME ${headers}/${name} ${headers}/libelf/${name})
endforeach()
# Debian's <libelf.h> takes this file and two types from glibc. MSYS2's needs neither.
file(CONFIGURE OUTPUT ${headers}/libelf/bits/auxv.h CONTENT [[
#ifdef _WIN32
typedef int uid_t, gid_t;
#endif
]])
set(MULBENCH_OPENCL_INCLUDE_DIR ${headers} CACHE PATH "")

# MSYS2's libstdc++ reads a path of chars as UTF-8. Debian's older one uses the C locale, so its header is mended.
if(MINGW AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  find_file(path_header bits/fs_path.h REQUIRED NO_CACHE NO_DEFAULT_PATH PATHS ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES})
  file(READ ${path_header} text)
  string(REPLACE "std::codecvt<wchar_t, char, std::mbstate_t>" "std::codecvt_utf8_utf16<wchar_t>" text "${text}")
  file(CONFIGURE OUTPUT mended/bits/fs_path.h CONTENT "@text@" @ONLY)
  include_directories(SYSTEM ${PROJECT_BINARY_DIR}/mended)
endif()

function(add_headers name)
  if(NOT TARGET ${name})
    add_library(${name} INTERFACE IMPORTED GLOBAL)
    target_include_directories(${name} INTERFACE ${headers} ${ARGN})
  endif()
endfunction()

foreach(name CLI11::CLI11 FastFloat::fast_float ICU::uc OpenSSL::Crypto SQLite::SQLite3 Threads::Threads fmt::fmt
    nlohmann_json::nlohmann_json rapidcheck tomlplusplus::tomlplusplus PkgConfig::Gmp PkgConfig::Libsodium)
  add_headers(${name})
endforeach()
add_headers(PkgConfig::Libelf ${headers}/libelf)
if(MINGW)
  # As in GMP's own header for Windows, where a long has 32 bits.
  target_compile_definitions(PkgConfig::Gmp INTERFACE _LONG_LONG_LIMB)
  # There is no OpenSSL to link. What runs under Wine needs none, and would abort if it did.
  foreach(name BN_bn2dec BN_bn2lebinpad BN_dec2bn BN_free BN_lebin2bn BN_new BN_num_bits CRYPTO_free SHA256)
    add_link_options(LINKER:--defsym=${name}=abort)
  endforeach()
endif()

file(GLOB fmt_headers ${headers}/fmt/*.h)
foreach(file IN LISTS fmt_headers)
  file(STRINGS ${file} line REGEX "^#define FMT_VERSION ")
  if(line MATCHES "([0-9]+)[0-9][0-9][0-9][0-9]$")
    set(fmt_VERSION ${CMAKE_MATCH_1})
  endif()
endforeach()

set(qt ${headers}/qt6)
add_headers(Qt6::Core ${qt} ${qt}/QtCore)
foreach(module Widgets Svg PrintSupport Test)
  add_headers(Qt6::${module} ${qt} ${qt}/QtCore ${qt}/QtGui ${qt}/QtWidgets ${qt}/Qt${module})
  target_compile_definitions(Qt6::${module} INTERFACE QT_GUI_LIB QT_WIDGETS_LIB)
endforeach()
if(APPLE)
  # Qt includes Apple's OpenGL, which comes only with Xcode. We draw without it, so Mesa's headers will do.
  file(CREATE_LINK /usr/include/GL ${headers}/GL SYMBOLIC)
  file(CONFIGURE OUTPUT ${headers}/OpenGL/gl.h CONTENT "#define GL_GLEXT_LEGACY\n#include <GL/gl.h>\n")
  file(CONFIGURE OUTPUT ${headers}/OpenGL/gl3.h CONTENT "")
  file(CONFIGURE OUTPUT ${headers}/OpenGL/glext.h CONTENT "#include <QtGui/qopenglext.h>\n")
endif()
set(Qt6Core_VERSION_MAJOR 6)
set(Qt6Core_VERSION_MINOR 4)
find_program(qt_moc moc REQUIRED NO_CACHE NO_DEFAULT_PATH
  PATHS ${MULBENCH_NEWER_LIBRARIES} /usr PATH_SUFFIXES lib/qt6 lib/qt6/libexec)
set(qt_rcc /usr/lib/qt6/libexec/rcc)
foreach(tool moc rcc)
  add_executable(Qt6::${tool} IMPORTED GLOBAL)
  set_target_properties(Qt6::${tool} PROPERTIES IMPORTED_LOCATION ${qt_${tool}})
endforeach()

set(googletest /usr/src/googletest)
add_library(googletest STATIC
  ${googletest}/googletest/src/gtest-all.cc ${googletest}/googletest/src/gtest_main.cc
  ${googletest}/googlemock/src/gmock-all.cc)
target_include_directories(googletest SYSTEM
  PUBLIC ${googletest}/googletest/include ${googletest}/googlemock/include
  PRIVATE ${googletest}/googletest ${googletest}/googlemock)
foreach(name gtest gtest_main gmock)
  add_library(GTest::${name} ALIAS googletest)
endforeach()

# Everything is found.
macro(find_package name)
  set(${name}_FOUND ON)
endmacro()
macro(pkg_check_modules name)
  set(${name}_FOUND ON)
endmacro()
add_headers(SQLiteCpp)
add_headers(QCustomPlotQt6::QCustomPlotQt6)
add_headers(PkgConfig::Simavr ${headers}/simavr)

function(list_targets folder result)
  get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  get_directory_property(folders DIRECTORY ${folder} SUBDIRECTORIES)
  foreach(folder IN LISTS folders)
    list_targets(${folder} more)
    list(APPEND targets ${more})
  endforeach()
  set(${result} ${targets} PARENT_SCOPE)
endfunction()

function(choose_what_is_built)
  mulbench_add_plugin(gcd ${PROJECT_BINARY_DIR}/examples examples/gcd/gcd.cpp)
  target_link_libraries(gcd_plugin PRIVATE mulbench_cpu)
  # What stands in for a back end that is switched off.
  file(GLOB_RECURSE absent engine/*absent.cpp plugins/*absent.cpp)
  mulbench_add_library(absent_back_ends ${absent})
  target_link_libraries(absent_back_ends PRIVATE mulbench_fpga_sim)
  set_target_properties(avr-recipe-search PROPERTIES EXCLUDE_FROM_ALL OFF)

  set(linked "")
  set(wanted ${MULBENCH_LINKED})
  while(wanted)
    list(POP_FRONT wanted target)
    list(APPEND linked ${target})
    get_target_property(links ${target} LINK_LIBRARIES)
    get_target_property(passed_on ${target} INTERFACE_LINK_LIBRARIES)
    string(REGEX MATCHALL "mulbench_[a-z0-9_]+" ours "${links};${passed_on}")
    list(APPEND wanted ${ours})
    list(REMOVE_ITEM wanted ${linked})
  endwhile()

  list_targets(${PROJECT_SOURCE_DIR} targets)
  set(pretend ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/pretend)
  set(posix_only "")
  foreach(target IN LISTS targets)
    get_target_property(type ${target} TYPE)
    get_target_property(folder ${target} SOURCE_DIR)
    get_target_property(sources ${target} SOURCES)
    get_target_property(needs_posix ${target} MULBENCH_POSIX_ONLY)
    if(type MATCHES "INTERFACE|UTILITY" OR target MATCHES "_headers$" OR (target STREQUAL "googletest" AND linked))
      continue()
    elseif(needs_posix)
      foreach(source IN LISTS sources)
        cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${folder} NORMALIZE)
        cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
        string(APPEND posix_only "${source}\n")
      endforeach()
    elseif(target IN_LIST linked)
      target_compile_definitions(${target} PRIVATE FMT_HEADER_ONLY)
      set_target_properties(${target} PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
      target_link_options(${target} PRIVATE -static)
    else()
      set_target_properties(${target} PROPERTIES
        CXX_COMPILER_LAUNCHER "${pretend};compile" CXX_LINKER_LAUNCHER "${pretend};link")
    endif()
  endforeach()
  file(WRITE ${PROJECT_BINARY_DIR}/posix_only.txt "${posix_only}")
endfunction()
cmake_language(DEFER CALL choose_what_is_built)
