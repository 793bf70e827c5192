# Installs the program, with what a desktop and a shell need to know of it.
install(TARGETS mulbench DESTINATION bin)
add_dependencies(mulbench_installables mulbench)

# So that the Help menu finds the manual before it is installed.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/mulbench)
foreach(name README.md LICENSE docs)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${name} ${PROJECT_BINARY_DIR}/share/mulbench/${name} SYMBOLIC RESULT ignored)
endforeach()

if(UNIX)
  set(completions resources/completions/mulbench)
  install(FILES ${completions}.bash DESTINATION share/bash-completion/completions RENAME mulbench)
  install(FILES ${completions}.fish DESTINATION share/fish/vendor_completions.d)
  # Debian's zsh looks in a folder of its own.
  if(EXISTS /etc/debian_version)
    install(FILES ${completions}.zsh DESTINATION share/zsh/vendor-completions RENAME _mulbench)
  else()
    install(FILES ${completions}.zsh DESTINATION share/zsh/site-functions RENAME _mulbench)
  endif()
endif()

if(UNIX AND NOT APPLE)
  install(FILES resources/mulbench.desktop DESTINATION share/applications)
  install(FILES resources/icons/mulbench.svg DESTINATION share/icons/hicolor/scalable/apps)
endif()

if(UNIX AND NOT CMAKE_CROSSCOMPILING)
  install(FILES ${PROJECT_BINARY_DIR}/app/mulbench.1.gz DESTINATION share/man/man1)
endif()
