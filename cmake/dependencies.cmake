find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(hwy REQUIRED)
find_package(TBB REQUIRED)
find_package(Threads REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(utf8cpp REQUIRED)

find_package(PkgConfig REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

if(MANAFIELD_PROGRAM)
  find_package(CLI11 REQUIRED)
  find_package(nlohmann_json REQUIRED)
  find_file(MANAFIELD_FONT Roboto-Regular.ttf PATHS /usr/share/fonts/truetype/roboto/unhinted/RobotoTTF REQUIRED)
endif()

if(NOT MANAFIELD_GL)
  return()
endif()

pkg_check_modules(egl REQUIRED IMPORTED_TARGET egl)
if(MANAFIELD_PROGRAM)
  find_package(glfw3 3.3 REQUIRED)
  # Dear ImGui has no package file of its own, and each distribution lays it out differently.
  find_path(IMGUI_FOLDER imgui.h PATH_SUFFIXES imgui REQUIRED)
  find_library(IMGUI_LIBRARY imgui REQUIRED)
  add_library(manafield_imgui INTERFACE)
  target_include_directories(manafield_imgui SYSTEM INTERFACE ${IMGUI_FOLDER} ${IMGUI_FOLDER}/backends)
  target_link_libraries(manafield_imgui INTERFACE ${IMGUI_LIBRARY} PkgConfig::stb glfw ${CMAKE_DL_LIBS})
endif()

find_program(GLAD_PROGRAM glad REQUIRED)
set(glad_folder ${PROJECT_BINARY_DIR}/glad)
add_custom_command(
  OUTPUT ${glad_folder}/src/gl.c ${glad_folder}/include/glad/gl.h
  COMMAND ${GLAD_PROGRAM} --quiet --reproducible --api gl:core=4.3 --extensions=GL_ARB_robustness --out-path ${glad_folder} c
  COMMENT "Generating the OpenGL loader"
  VERBATIM)
add_library(manafield_glad STATIC ${glad_folder}/src/gl.c)
target_include_directories(manafield_glad SYSTEM PUBLIC ${glad_folder}/include)
