# Each folder is a library, and includes only folders above it in this file.

manafield_library(core
  SOURCES core/parameter.cpp core/plan.cpp core/rules.cpp core/text.cpp core/torus.cpp core/workers.cpp
  PUBLIC glm::glm fmt::fmt
  PRIVATE TBB::tbb)

manafield_library(gl
  SOURCES gl/buffer.cpp gl/device.cpp gl/headless.cpp gl/program.cpp gl/shader_sources.cpp gl/target.cpp
  PUBLIC manafield_core manafield_glad
  PRIVATE PkgConfig::egl)
file(GLOB_RECURSE shaders CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*.glsl ${PROJECT_SOURCE_DIR}/shaders/*.comp
  ${PROJECT_SOURCE_DIR}/shaders/*.vert ${PROJECT_SOURCE_DIR}/shaders/*.frag)
manafield_embed(manafield_gl embeddedShaders ${PROJECT_SOURCE_DIR}/shaders ${shaders})

manafield_library(engines
  SOURCES
    engines/factory.cpp
    engines/common/constants.cpp engines/common/error_model.cpp engines/common/fourier.cpp
    engines/common/mesh_kernel.cpp engines/common/planner.cpp
    engines/cpu/cell_list.cpp engines/cpu/cpu_engine.cpp engines/cpu/discs.cpp engines/cpu/mesh.cpp
    engines/cpu/move.cpp engines/cpu/pairs.cpp
    engines/gpu/cell_list.cpp engines/gpu/discs.cpp engines/gpu/gpu_engine.cpp engines/gpu/mesh.cpp
    engines/gpu/queue.cpp
    engines/reference/reference_engine.cpp engines/reference/stages.cpp
  PUBLIC manafield_core manafield_gl hwy::hwy)
# Real wraps a vector in a struct, which vectors of unknown length do not allow. SSSE3 adds nothing worth its build time.
target_compile_definitions(manafield_engines PUBLIC
  "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")

manafield_library(sim
  SOURCES sim/births.cpp sim/edits.cpp sim/fill.cpp sim/scene.cpp sim/simulation.cpp sim/state.cpp sim/turn.cpp
  PUBLIC manafield_engines manafield_gizmos)

manafield_library(io
  SOURCES io/catalogue.cpp io/document.cpp io/image.cpp io/output_file.cpp io/particle_csv.cpp io/scene_reader.cpp
  PUBLIC manafield_sim
  PRIVATE tomlplusplus::tomlplusplus PkgConfig::stb)
file(GLOB_RECURSE scenes CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/scenes/*.toml)
manafield_embed(manafield_io embeddedScenes ${PROJECT_SOURCE_DIR}/scenes ${scenes})

manafield_library(view
  SOURCES view/gizmo_layer.cpp view/particle_layer.cpp view/renderer.cpp view/view.cpp
  PUBLIC manafield_io)

manafield_library(lab
  SOURCES lab/accuracy.cpp lab/bench.cpp lab/stage_checks.cpp lab/verify.cpp
  PUBLIC manafield_io)

manafield_library(app
  SOURCES
    app/app.cpp app/controls.cpp app/gui.cpp app/overlays.cpp app/palette.cpp app/panel.cpp app/panel_cache.cpp
    app/parameter_row.cpp
    app/push_curve.cpp app/rules_section.cpp app/runner.cpp app/session.cpp app/shortcuts.cpp app/window.cpp
  PUBLIC manafield_view
  PRIVATE glfw PkgConfig::imgui Threads::Threads ${CMAKE_DL_LIBS})
cmake_path(GET MANAFIELD_FONT PARENT_PATH font_folder)
manafield_embed(manafield_app embeddedFonts ${font_folder} ${MANAFIELD_FONT})

add_executable(manafield
  cli/arguments.cpp cli/bench.cpp cli/info.cpp cli/main.cpp cli/options.cpp cli/outputs.cpp cli/progress.cpp
  cli/run.cpp cli/scenes.cpp cli/summary.cpp cli/verify.cpp cli/window.cpp)
target_compile_definitions(manafield PRIVATE MANAFIELD_VERSION="${PROJECT_VERSION}")
target_link_libraries(manafield PRIVATE
  manafield_options manafield_app manafield_lab CLI11::CLI11 nlohmann_json::nlohmann_json)
