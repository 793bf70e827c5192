# `cmake --install` gives a tree that works wherever it is moved, with a package for building studies against it.
include(CMakePackageConfigHelpers)

install(TARGETS mulbench-worker DESTINATION bin)
get_target_property(plugins mulbench_plugins MANUALLY_ADDED_DEPENDENCIES)
install(TARGETS ${plugins} DESTINATION ${MULBENCH_PLUGIN_FOLDER})
install(FILES CHANGELOG.md LICENSE README.md DESTINATION share/mulbench)
install(DIRECTORY docs examples resources/sweeps DESTINATION share/mulbench)

# The libraries that a study may link, and those of ours that they need in turn.
set(libraries "")
set(wanted mulbench_plugin mulbench_cpu mulbench_avr_kernels mulbench_avr_user)
while(wanted)
  list(POP_FRONT wanted library)
  if(NOT library IN_LIST libraries)
    list(APPEND libraries ${library})
    get_target_property(links ${library} INTERFACE_LINK_LIBRARIES)
    string(REGEX MATCHALL "mulbench_[a-z0-9_]+" ours "${links}")
    list(APPEND wanted ${ours})
  endif()
endwhile()

set(package lib/cmake/mulbench)
install(TARGETS ${libraries} EXPORT mulbench-targets DESTINATION lib/mulbench)
install(EXPORT mulbench-targets DESTINATION ${package})
install(DIRECTORY engine DESTINATION include/mulbench FILES_MATCHING PATTERN "*.h"
  PATTERN worker EXCLUDE PATTERN gpu EXCLUDE PATTERN fpga_sim EXCLUDE)
write_basic_package_version_file(mulbench-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/mulbench-config.cmake cmake/CodeHash.cmake cmake/Plugin.cmake
  ${PROJECT_BINARY_DIR}/mulbench-config-version.cmake
  DESTINATION ${package})

# All that is installed, without the tests.
add_custom_target(mulbench_installables)
add_dependencies(mulbench_installables mulbench-worker mulbench_plugins ${libraries})
if(MULBENCH_APP)
  include(${CMAKE_CURRENT_LIST_DIR}/InstallApp.cmake)
endif()
