# A game that fetches manafield installs the library with itself, and finds it from its own bin folder.
include(GNUInstallDirs)
install(TARGETS manafield_api LIBRARY NAMELINK_SKIP)
if(NOT APPLE)
  file(RELATIVE_PATH to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  # The option goes in a file, because CMake escapes a dollar sign in link options twice.
  file(WRITE ${PROJECT_BINARY_DIR}/rpath.txt "-rpath $ORIGIN/${to_libraries}\n")
  target_link_options(manafield_api INTERFACE "LINKER:@${PROJECT_BINARY_DIR}/rpath.txt")
endif()
