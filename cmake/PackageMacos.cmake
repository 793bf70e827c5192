# A disk image with mulbench.app, which carries Qt and the other libraries from Homebrew.

if(NOT CPACK_TEMPORARY_DIRECTORY)
  find_program(CPACK_MULBENCH_MACDEPLOYQT NAMES macdeployqt6 macdeployqt HINTS ${QT6_INSTALL_PREFIX}/bin)
  set(CPACK_MULBENCH_QT_PREFIX ${QT6_INSTALL_PREFIX})
  set(CPACK_MULBENCH_QT_PLUGINS ${QT6_INSTALL_PREFIX}/${QT6_INSTALL_PLUGINS})
  set(CPACK_MULBENCH_PLUGIN_FOLDER ${MULBENCH_PLUGIN_FOLDER})
  set(CPACK_GENERATOR DragNDrop)
  set(CPACK_MONOLITHIC_INSTALL ON)
  set(CPACK_DMG_SLA_USE_RESOURCE_FILE_LICENSE OFF)
  set(CPACK_PACKAGING_INSTALL_PREFIX /mulbench.app/Contents/Resources)
  set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_FILE})
  return()
endif()

# The rest is run by cpack, on the installed tree.
if(NOT CPACK_MULBENCH_MACDEPLOYQT)
  message(FATAL_ERROR "macdeployqt was not found. It comes with Homebrew's qtbase.")
endif()
set(app ${CPACK_TEMPORARY_DIRECTORY}/mulbench.app)
set(contents ${app}/Contents)

# The programs look for lib and share beside their own folder.
file(RENAME ${contents}/Resources/bin ${contents}/MacOS)
file(CREATE_LINK Resources/lib ${contents}/lib SYMBOLIC)
file(CREATE_LINK Resources/share ${contents}/share SYMBOLIC)
file(WRITE ${contents}/Info.plist "\
<?xml version=\"1.0\" encoding=\"UTF-8\"?>
<plist version=\"1.0\">
<dict>
  <key>CFBundleExecutable</key><string>mulbench</string>
  <key>CFBundleIdentifier</key><string>org.mulbench.mulbench</string>
  <key>CFBundleName</key><string>mulbench</string>
  <key>CFBundlePackageType</key><string>APPL</string>
  <key>CFBundleShortVersionString</key><string>${CPACK_PACKAGE_VERSION}</string>
  <key>CFBundleVersion</key><string>${CPACK_PACKAGE_VERSION}</string>
  <key>NSHighResolutionCapable</key><true/>
</dict>
</plist>
")

# `export` draws with this platform, which macdeployqt leaves out.
set(offscreen ${contents}/PlugIns/platforms/libqoffscreen.dylib)
file(MAKE_DIRECTORY ${contents}/PlugIns/platforms)
file(COPY_FILE ${CPACK_MULBENCH_QT_PLUGINS}/platforms/libqoffscreen.dylib ${offscreen})
file(CHMOD ${offscreen} PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)

file(GLOB studies ${contents}/Resources/${CPACK_MULBENCH_PLUGIN_FOLDER}/*)
set(others ${studies} ${offscreen} ${contents}/MacOS/mulbench-worker)
list(TRANSFORM others PREPEND -executable= OUTPUT_VARIABLE options)
execute_process(COMMAND ${CPACK_MULBENCH_MACDEPLOYQT} ${app} -libpath=${CPACK_MULBENCH_QT_PREFIX}/lib ${options}
  COMMAND_ERROR_IS_FATAL ANY)

# That has changed the files, and Apple's processors run nothing unsigned. The signature names nobody.
execute_process(COMMAND codesign --force --sign - ${others} COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND codesign --force --deep --sign - ${app} COMMAND_ERROR_IS_FATAL ANY)
