# Libraries that Homebrew or MSYS2 lacks. Each is downloaded only if it was not found, checked against its hash,
# and built into mulbench. -DFETCHCONTENT_SOURCE_DIR_<NAME>=folder takes an unpacked copy instead.
include_guard(GLOBAL)
include(FetchContent)

option(MULBENCH_FETCH "Download pinned releases of the libraries that are not found" ON)

if(POLICY CMP0135)
  cmake_policy(SET CMP0135 NEW)  # unpacked files get today's date
endif()

# Sets `folder` to the unpacked source. The project's own build files are not used.
function(mulbench_fetch name folder)
  if(NOT MULBENCH_FETCH)
    message(FATAL_ERROR "${name} was not found. Install it, or configure with -DMULBENCH_FETCH=ON.")
  endif()
  message(STATUS "${name} was not found, so it is built from its source")
  FetchContent_Declare(${name} ${ARGN} SOURCE_SUBDIR not-used)
  FetchContent_MakeAvailable(${name})
  string(TOLOWER ${name} name)
  set(${folder} ${${name}_SOURCE_DIR} PARENT_SCOPE)
endfunction()

# A static library of other people's code, whose warnings are not ours to mend.
function(mulbench_add_fetched_library name headers)
  add_library(${name} STATIC ${ARGN})
  target_include_directories(${name} SYSTEM PUBLIC $<BUILD_INTERFACE:${headers}>)
  target_compile_options(${name} PRIVATE -w)
endfunction()

function(mulbench_fetch_qcustomplot)
  mulbench_fetch(QCustomPlot source
    URL https://www.qcustomplot.com/release/2.1.1/QCustomPlot-source.tar.gz
    URL_HASH SHA256=5e2d22dec779db8f01f357cbdb25e54fbcf971adaee75eae8d7ad2444487182f)
  mulbench_add_fetched_library(qcustomplot ${source} ${source}/qcustomplot.cpp ${source}/qcustomplot.h)
  set_target_properties(qcustomplot PROPERTIES AUTOMOC ON CXX_STANDARD 17)
  target_link_libraries(qcustomplot PUBLIC Qt6::Widgets Qt6::PrintSupport)
  add_library(QCustomPlotQt6::QCustomPlotQt6 ALIAS qcustomplot)
endfunction()

# The release that Debian has, so that cycle counts agree. Of its chips, only those that a test compares ours with.
function(mulbench_fetch_simavr)
  set(version 1.6)
  mulbench_fetch(simavr source
    URL https://github.com/buserror/simavr/archive/v${version}.tar.gz
    URL_HASH SHA256=a55ad04d055eef5656c49f78bc089968b059c6efb6a831618b8d7e67a840936d)
  set(source ${source}/simavr)
  file(GLOB core ${source}/sim/sim_*.c ${source}/sim/avr_*.c)
  list(FILTER core EXCLUDE REGEX "/sim_(elf|hex)\\.c$")
  set(chips mega128 mega328 mega2560 megax8)
  list(TRANSFORM chips REPLACE ".+" "${source}/cores/sim_\\0.c")
  set_source_files_properties(${chips} PROPERTIES COMPILE_DEFINITIONS AVR_CORE=1)
  mulbench_add_fetched_library(mulbench_simavr ${source}/sim ${core} ${chips})

  # simavr's makefile would write these.
  set(generated ${PROJECT_BINARY_DIR}/simavr)
  file(CONFIGURE OUTPUT ${generated}/sim_core_config.h CONTENT "")
  file(CONFIGURE OUTPUT ${generated}/sim_core_decl.h CONTENT
    "extern avr_kind_t mega128, mega328, mega2560;\navr_kind_t* avr_kind[] = {&mega128, &mega328, &mega2560, 0};\n")
  target_include_directories(mulbench_simavr PRIVATE ${generated} ${source}/cores)
  set_target_properties(mulbench_simavr PROPERTIES C_STANDARD 99 C_VISIBILITY_PRESET hidden)
  # Errors from GCC 14 and Clang 16 on, in code that is older than both.
  target_compile_options(mulbench_simavr PRIVATE
    -Wno-implicit-function-declaration -Wno-incompatible-pointer-types -Wno-int-conversion)
  target_link_libraries(mulbench_simavr PRIVATE $<$<PLATFORM_ID:Windows>:ws2_32>)
  add_library(PkgConfig::Simavr ALIAS mulbench_simavr)
  install(TARGETS mulbench_simavr EXPORT mulbench-targets DESTINATION lib/mulbench)  # for studies that use mulbench_avr
  set(Simavr_VERSION ${version} PARENT_SCOPE)
endfunction()

function(mulbench_fetch_sqlitecpp)
  find_package(SQLite3 REQUIRED)
  mulbench_fetch(SQLiteCpp source
    URL https://github.com/SRombauts/SQLiteCpp/archive/refs/tags/3.2.1.tar.gz
    URL_HASH SHA256=70c67d5680c47460f82a7abf8e6b0329bf2fb10795a982a6d8abc06adb42d693)
  file(GLOB sources ${source}/src/*.cpp)
  mulbench_add_fetched_library(SQLiteCpp ${source}/include ${sources})
  # It counts on other headers to bring <cstdint>, which from GCC 13 on they may not.
  target_compile_options(SQLiteCpp PUBLIC "SHELL:-include stdint.h")
  target_link_libraries(SQLiteCpp PUBLIC SQLite::SQLite3)
endfunction()

# It has no releases. This is the commit that Debian 12 has.
function(mulbench_fetch_rapidcheck)
  mulbench_fetch(rapidcheck source
    GIT_REPOSITORY https://github.com/emil-e/rapidcheck.git GIT_TAG 08b505857e32d52a20b2240b5125d937d67a6d86
    GIT_SUBMODULES "")
  file(GLOB_RECURSE sources ${source}/src/*.cpp)
  mulbench_add_fetched_library(rapidcheck ${source}/include ${sources})
  target_compile_options(rapidcheck PUBLIC "SHELL:-include cstdint")
  set_target_properties(rapidcheck PROPERTIES CXX_STANDARD 17)
endfunction()
