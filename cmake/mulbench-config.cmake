# find_package(mulbench) gives mulbench_add_plugin() and the libraries that docs/plugins.md lists.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
find_dependency(fmt)
find_dependency(nlohmann_json 3.11)
find_dependency(OpenSSL 3 COMPONENTS Crypto)
find_dependency(tomlplusplus 3)

# CMake's own default is no optimisation, which nobody means to time.
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES AND NOT CMAKE_CXX_FLAGS MATCHES "(^| )-O")
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The build type" FORCE)
endif()

# Only a study that links the AVR libraries needs these.
find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(Simavr QUIET IMPORTED_TARGET simavr)
  pkg_check_modules(Libelf QUIET IMPORTED_TARGET libelf)
endif()

include(${CMAKE_CURRENT_LIST_DIR}/mulbench-targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/Plugin.cmake)
