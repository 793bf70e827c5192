# What differs between Linux, macOS and Windows. A source whose name ends in that of another system is not built.
set(MULBENCH_OTHER_SYSTEMS "windows|macos")

if(WIN32)
  if(NOT MINGW)
    message(FATAL_ERROR "On Windows, build in the UCRT64 shell of MSYS2. See docs/platforms.md.")
  endif()
  enable_language(RC)
  set(MULBENCH_OTHER_SYSTEMS "posix|linux|macos")
  add_compile_definitions(_WIN32_WINNT=0x0A00)
  # GCC spills AVX registers with aligned moves to a stack that it does not align (GCC bug 54412).
  # Unoptimised templates make more sections than a plain object file can hold.
  add_compile_options("$<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wa,-muse-unaligned-vector-move;-Wa,-mbig-obj>")
  # As much stack as Linux gives a thread.
  add_link_options(LINKER:--stack,8388608)

  # MSYS2's `verilator` is a Perl script, which Windows cannot start. Its part is to say where the headers are.
  find_program(MULBENCH_VERILATOR_BIN verilator_bin.exe)
  if(MULBENCH_VERILATOR_BIN)
    cmake_path(SET root NORMALIZE ${MULBENCH_VERILATOR_BIN}/../../share/verilator)
    file(CONFIGURE OUTPUT verilator.cmd NEWLINE_STYLE CRLF
      CONTENT "@set \"VERILATOR_ROOT=${root}\"\n@\"${MULBENCH_VERILATOR_BIN}\" %*\n")
    set(MULBENCH_VERILATOR ${PROJECT_BINARY_DIR}/verilator.cmd CACHE FILEPATH "Verilator")
  endif()
elseif(APPLE)
  set(MULBENCH_OTHER_SYSTEMS "windows|linux")
  # Before version 20, libc++ keeps std::jthread and std::stop_token behind an option.
  include(CheckCXXSourceCompiles)
  set(program "#include <thread>\nint main() { std::jthread thread([] {}); }")
  check_cxx_source_compiles("${program}" MULBENCH_HAVE_JTHREAD)
  if(NOT MULBENCH_HAVE_JTHREAD)
    set(CMAKE_REQUIRED_FLAGS -fexperimental-library)
    check_cxx_source_compiles("${program}" MULBENCH_HAVE_EXPERIMENTAL_JTHREAD)
    unset(CMAKE_REQUIRED_FLAGS)
    if(NOT MULBENCH_HAVE_EXPERIMENTAL_JTHREAD)
      message(FATAL_ERROR "This C++ library has no std::jthread. Install Xcode 16.3 or later, or its command line tools.")
    endif()
    add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-fexperimental-library>)
    add_link_options(-fexperimental-library)
  endif()
endif()

# Makes a program's arguments, environment and file names UTF-8, which they are already outside Windows.
function(mulbench_use_utf8 program)
  if(WIN32)
    set(folder ${PROJECT_SOURCE_DIR}/resources/windows)
    target_sources(${program} PRIVATE ${folder}/utf8.rc)
    set_source_files_properties(${folder}/utf8.rc PROPERTIES
      OBJECT_DEPENDS ${folder}/utf8.manifest INCLUDE_DIRECTORIES ${folder})
  endif()
endfunction()
