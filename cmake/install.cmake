include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

if(MANAFIELD_PROGRAM)
  install(TARGETS manafield COMPONENT product)
endif()
install(TARGETS manafield_api EXPORT manafield LIBRARY COMPONENT product INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/ TYPE INCLUDE COMPONENT product)
install(DIRECTORY docs examples TYPE DOC COMPONENT product)
install(FILES README.md CHANGELOG.md TYPE DOC COMPONENT product)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/manafield)
install(EXPORT manafield FILE manafieldConfig.cmake NAMESPACE manafield:: DESTINATION ${package_folder} COMPONENT product)
write_basic_package_version_file(manafieldConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/manafieldConfigVersion.cmake DESTINATION ${package_folder} COMPONENT product)

# Its paths start from the file itself, so that it holds wherever it is installed.
file(RELATIVE_PATH to_headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
file(WRITE ${PROJECT_BINARY_DIR}/manafield.pc "libdir=\${pcfiledir}/..
includedir=\${pcfiledir}/${to_headers}

Name: manafield
Description: ${PROJECT_DESCRIPTION}
Version: ${PROJECT_VERSION}
Libs: -L\${libdir} -lmanafield
Cflags: -I\${includedir}
")
install(FILES ${PROJECT_BINARY_DIR}/manafield.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT product)
