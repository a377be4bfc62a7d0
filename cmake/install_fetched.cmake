# A game that fetches manafield installs the library with itself, and finds it from its own bin folder.
include(GNUInstallDirs)
install(TARGETS manafield_api LIBRARY NAMELINK_SKIP)
if(NOT APPLE)
  file(RELATIVE_PATH to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  target_link_options(manafield_api INTERFACE "LINKER:-rpath,$ORIGIN/${to_libraries}")
endif()
