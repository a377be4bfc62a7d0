# `cpack` packs the program and its tests with the libraries that they load, for a GPU machine with no packages.
if(NOT MANAFIELD_TESTS)
  return()
endif()

set_target_properties(manafield manafield_tests PROPERTIES INSTALL_RPATH "$ORIGIN/../lib")
install(TARGETS manafield manafield_tests RUNTIME_DEPENDENCY_SET archive_libraries
  RUNTIME DESTINATION bin COMPONENT archive EXCLUDE_FROM_ALL)
# The C and C++ runtimes stay the machine's own, because its GL driver is built against them.
install(RUNTIME_DEPENDENCY_SET archive_libraries
  PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+)\\.so"
  LIBRARY DESTINATION lib COMPONENT archive EXCLUDE_FROM_ALL)
install(PROGRAMS scripts/check-gpu DESTINATION . COMPONENT archive EXCLUDE_FROM_ALL)

set(CPACK_GENERATOR TGZ)
set(CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR};${PROJECT_NAME};archive;/")
set(CPACK_STRIP_FILES ON)
include(CPack)
