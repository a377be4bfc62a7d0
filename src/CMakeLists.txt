# Each folder is a library, and includes only folders above it in this file.

manafield_library(core FOLDER core
  PUBLIC glm::glm fmt::fmt
  PRIVATE TBB::tbb utf8cpp)

manafield_library(gl FOLDER gl
  PUBLIC manafield_core manafield_glad
  PRIVATE PkgConfig::egl)
file(GLOB_RECURSE shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*.glsl ${PROJECT_SOURCE_DIR}/shaders/*.comp
  ${PROJECT_SOURCE_DIR}/shaders/*.vert ${PROJECT_SOURCE_DIR}/shaders/*.frag)
manafield_embed(manafield_gl embeddedShaders ${PROJECT_SOURCE_DIR}/shaders ${shaders})

manafield_library(engines FOLDER engines
  PUBLIC manafield_core manafield_gl hwy::hwy)
# Real wraps a vector in a struct, which vectors of unknown length do not allow. SSSE3 adds nothing worth its build time.
target_compile_definitions(manafield_engines PUBLIC
  "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")

manafield_library(sim FOLDER sim PUBLIC manafield_engines manafield_gizmos)

manafield_library(io FOLDER io
  PUBLIC manafield_sim
  PRIVATE tomlplusplus::tomlplusplus PkgConfig::stb PkgConfig::xxhash PkgConfig::zstd)
file(GLOB_RECURSE scenes CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/scenes/*.toml)
manafield_embed(manafield_io embeddedScenes ${PROJECT_SOURCE_DIR}/scenes ${scenes})

manafield_library(chart FOLDER chart PUBLIC manafield_io PRIVATE PkgConfig::stb utf8cpp)
cmake_path(GET MANAFIELD_FONT PARENT_PATH font_folder)
manafield_embed(manafield_chart embeddedFonts ${font_folder} ${MANAFIELD_FONT})

manafield_library(view FOLDER view PUBLIC manafield_chart)

manafield_library(lab FOLDER lab PUBLIC manafield_chart)

manafield_library(app FOLDER app
  PUBLIC manafield_view manafield_lab
  PRIVATE glfw PkgConfig::imgui Threads::Threads ${CMAKE_DL_LIBS})

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(manafield ${cli_sources})
target_compile_definitions(manafield PRIVATE MANAFIELD_VERSION="${PROJECT_VERSION}")
target_link_libraries(manafield PRIVATE
  manafield_options manafield_app manafield_lab CLI11::CLI11 nlohmann_json::nlohmann_json)
