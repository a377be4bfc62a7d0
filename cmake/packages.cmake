# `cpack -G DEB` packs what is installed. Plain `cpack` packs the program and its tests with the libraries that they
# load, for a GPU machine with no packages.
if(MANAFIELD_TESTS)
  set_target_properties(manafield manafield_tests manafield_timing PROPERTIES INSTALL_RPATH "$ORIGIN/../lib")
  install(TARGETS manafield manafield_tests manafield_timing manafield_api RUNTIME_DEPENDENCY_SET archive_libraries
    RUNTIME DESTINATION bin COMPONENT archive EXCLUDE_FROM_ALL
    LIBRARY DESTINATION lib COMPONENT archive EXCLUDE_FROM_ALL)
  # The C and C++ runtimes stay the machine's own, because its GL driver is built against them.
  install(RUNTIME_DEPENDENCY_SET archive_libraries
    PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+)\\.so"
    LIBRARY DESTINATION lib COMPONENT archive EXCLUDE_FROM_ALL)
  install(PROGRAMS scripts/check-gpu DESTINATION . COMPONENT archive EXCLUDE_FROM_ALL)
endif()

file(WRITE ${PROJECT_BINARY_DIR}/component.cmake "if(CPACK_GENERATOR STREQUAL DEB)
  set(CPACK_INSTALL_CMAKE_PROJECTS \"${PROJECT_BINARY_DIR};${PROJECT_NAME};product;/\")
endif()
")
set(CPACK_PROJECT_CONFIG_FILE ${PROJECT_BINARY_DIR}/component.cmake)
set(CPACK_GENERATOR TGZ)
set(CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR};${PROJECT_NAME};archive;/")
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The manafield project")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "The program, and the library with its C and C++ headers.")
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ffmpeg, libegl-mesa0, libgl1, libgl1-mesa-dri")
include(CPack)
