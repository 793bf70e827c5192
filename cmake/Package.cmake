# What `cpack` makes: the installed tree as an archive, and a .deb where dpkg is at home.
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Desktop lab for public-key arithmetic")
set(CPACK_PACKAGE_DESCRIPTION "\
Runs the algorithms of published papers, and faster ones of its own, on
simulated AVRs, simulated hardware, a GPU and the CPU. It checks every result,
stores the measurements in SQLite, and draws them beside the published numbers.")
set(CPACK_PACKAGE_VENDOR "The mulbench project")
set(CPACK_PACKAGE_CONTACT "${CPACK_PACKAGE_VENDOR}" CACHE STRING "The maintainer that a package names")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_PACKAGE_FILE_NAME mulbench-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_GENERATOR TGZ)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

if(APPLE)
  include(${CMAKE_CURRENT_LIST_DIR}/PackageMacos.cmake)
elseif(WIN32)
  include(${CMAKE_CURRENT_LIST_DIR}/PackageWindows.cmake)
elseif(EXISTS /etc/debian_version)
  list(APPEND CPACK_GENERATOR DEB)
  install(FILES resources/copyright DESTINATION share/doc/mulbench)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION science)
  set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # dpkg-shlibdeps cannot see what is loaded at run time. Qt's SVG plugins have their own package from Qt 6.7.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "fonts-dejavu-core, hicolor-icon-theme, qt6-qpa-plugins, qt6-svg-plugins | libqt6svg6 (<< 6.7)")
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "avr-libc, gcc-avr, ocl-icd-libopencl1, qt6-wayland")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "gtkwave, pocl-opencl-icd | opencl-icd, yosys, opensta, qflow-tech-osu018, verilator, cmake, g++, libfmt-dev, libssl-dev, libtomlplusplus-dev, nlohmann-json3-dev")
endif()

include(CPack)
