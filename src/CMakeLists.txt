# Each folder is a library, and includes only what cmake/layers.cmake allows it.

manafield_library(core FOLDER core PUBLIC glm::glm fmt::fmt PRIVATE utf8cpp)
# It declares functions that the other files of a batch would already have defined.
set_source_files_properties(core/laws/laws.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(MANAFIELD_GL)
  set(left_out without_gl)
else()
  set(left_out "platform/gl_|gl/(buffer|program|target)|engines/gpu/|render/(offscreen|renderer|.*_layer)|cli/window")
endif()

manafield_library(platform FOLDER platform EXCEPT "${left_out}|/window/"
  PUBLIC manafield_core $<TARGET_NAME_IF_EXISTS:manafield_glad>
  PRIVATE TBB::tbb Threads::Threads $<TARGET_NAME_IF_EXISTS:PkgConfig::egl>)

manafield_library(gl FOLDER gl EXCEPT ${left_out} PUBLIC manafield_platform)
manafield_embed(manafield_gl embeddedShaders ${PROJECT_SOURCE_DIR}/shaders *.glsl *.comp *.vert *.frag)

manafield_library(engines FOLDER engines EXCEPT ${left_out} PUBLIC manafield_gl hwy::hwy)
# Highway includes these again for each SIMD target.
set_source_files_properties(
  engines/common/fourier.cpp engines/common/node_sights.cpp engines/cpu/compare.cpp engines/cpu/mesh.cpp
  engines/cpu/move.cpp engines/cpu/pairs.cpp engines/cpu/seen_pairs.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Real wraps a vector in a struct, which vectors of unknown length do not allow. SSSE3 adds nothing worth its build time.
target_compile_definitions(manafield_engines PUBLIC
  "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")

manafield_library(sim FOLDER sim PUBLIC manafield_engines manafield_gizmos)

manafield_library(io FOLDER io
  PUBLIC manafield_sim
  PRIVATE tomlplusplus::tomlplusplus PkgConfig::stb PkgConfig::xxhash PkgConfig::zstd)
manafield_embed(manafield_io embeddedScenes ${PROJECT_SOURCE_DIR}/scenes *.toml)
manafield_embed(manafield_io embeddedEffects ${PROJECT_SOURCE_DIR}/effects *.toml)

manafield_library(check FOLDER check PUBLIC manafield_io)

manafield_library(api SHARED FOLDER api PRIVATE manafield_check Threads::Threads)
add_library(manafield::manafield ALIAS manafield_api)
set_target_properties(manafield_api PROPERTIES
  OUTPUT_NAME manafield EXPORT_NAME manafield VERSION ${PROJECT_VERSION} SOVERSION 0)
target_include_directories(manafield_api PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_definitions(manafield_api PRIVATE MANAFIELD_VERSION="${PROJECT_VERSION}")
if(NOT APPLE) # so that nothing of ours, or of the GL loader's, can clash with a game's own
  target_link_options(manafield_api PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/api/exports.map)
  # oneTBB's and the GL driver's threads outlive every simulation, so their code must outlive a dlclose.
  target_link_options(manafield_api PRIVATE LINKER:-z,nodelete)
endif()

if(NOT MANAFIELD_PROGRAM)
  return()
endif()

manafield_library(chart FOLDER chart PUBLIC manafield_io PRIVATE PkgConfig::stb utf8cpp)
cmake_path(GET MANAFIELD_FONT PARENT_PATH font_folder)
cmake_path(GET MANAFIELD_FONT FILENAME font_name)
manafield_embed(manafield_chart embeddedFonts ${font_folder} ${font_name})

manafield_library(lab FOLDER lab PUBLIC manafield_chart manafield_check)

manafield_library(view FOLDER view PUBLIC manafield_chart)
manafield_library(render FOLDER render EXCEPT ${left_out} PUBLIC manafield_view)
manafield_library(playback FOLDER playback PUBLIC manafield_render)

if(MANAFIELD_GL)
  manafield_library(window FOLDER platform/window PUBLIC manafield_platform glfw)
  manafield_library(app FOLDER app
    PUBLIC manafield_playback manafield_lab manafield_window
    PRIVATE manafield_imgui nlohmann_json::nlohmann_json Threads::Threads)
endif()

manafield_sources(cli_sources cli ${left_out})
add_executable(manafield ${cli_sources})
target_compile_definitions(manafield PRIVATE MANAFIELD_VERSION="${PROJECT_VERSION}")
target_link_libraries(manafield PRIVATE
  manafield_options $<TARGET_NAME_IF_EXISTS:manafield_app> manafield_playback manafield_lab CLI11::CLI11 nlohmann_json::nlohmann_json)
