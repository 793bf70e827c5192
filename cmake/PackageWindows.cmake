# A zip file, and an installer if NSIS is found. Both carry Qt and the other DLLs from MSYS2.

if(NOT CPACK_TEMPORARY_DIRECTORY)
  cmake_path(GET CMAKE_CXX_COMPILER PARENT_PATH CPACK_MULBENCH_DLL_FOLDER)
  find_program(CPACK_MULBENCH_WINDEPLOYQT NAMES windeployqt6 windeployqt-qt6 windeployqt)
  set(CPACK_MULBENCH_OBJDUMP ${CMAKE_OBJDUMP})
  set(CPACK_GENERATOR ZIP)
  find_program(MULBENCH_MAKENSIS makensis)
  if(MULBENCH_MAKENSIS)
    list(APPEND CPACK_GENERATOR NSIS)
  endif()
  set(CPACK_MONOLITHIC_INSTALL ON)
  set(CPACK_PACKAGE_INSTALL_DIRECTORY mulbench)
  set(CPACK_PACKAGE_EXECUTABLES mulbench mulbench)
  set(CPACK_NSIS_INSTALL_ROOT $PROGRAMFILES64)
  set(CPACK_NSIS_ENABLE_UNINSTALL_BEFORE_INSTALL ON)
  set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_FILE})
  return()
endif()

# The rest is run by cpack, on the installed tree.
if(NOT CPACK_MULBENCH_WINDEPLOYQT)
  message(FATAL_ERROR "windeployqt was not found. It comes with MSYS2's qt6-base.")
endif()
set(bin ${CPACK_TEMPORARY_DIRECTORY}/bin)
execute_process(COMMAND ${CPACK_MULBENCH_WINDEPLOYQT} --no-translations --no-compiler-runtime ${bin}/mulbench.exe
  COMMAND_ERROR_IS_FATAL ANY)
# MSYS2's Qt would look for its plugins where MSYS2 keeps them.
file(WRITE ${bin}/qt.conf "[Paths]\nPrefix = .\nPlugins = .\n")

# windeployqt brings Qt alone. Every DLL that is imported and that MSYS2 has comes too; the rest are Windows' own.
file(GLOB_RECURSE unread ${CPACK_TEMPORARY_DIRECTORY}/*.exe ${CPACK_TEMPORARY_DIRECTORY}/*.dll)
while(unread)
  list(POP_FRONT unread file)
  execute_process(COMMAND ${CPACK_MULBENCH_OBJDUMP} -p ${file} OUTPUT_VARIABLE table COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL "DLL Name: [^\r\n]+" imports "${table}")
  list(TRANSFORM imports REPLACE "DLL Name: " "")
  foreach(name IN LISTS imports)
    if(EXISTS ${CPACK_MULBENCH_DLL_FOLDER}/${name} AND NOT EXISTS ${bin}/${name})
      file(COPY_FILE ${CPACK_MULBENCH_DLL_FOLDER}/${name} ${bin}/${name})
      list(APPEND unread ${bin}/${name})
    endif()
  endforeach()
endwhile()
