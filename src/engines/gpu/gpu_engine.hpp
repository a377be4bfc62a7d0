#pragma once

#include "core/engine.hpp"
#include "gl/shader_sources.hpp"

namespace manafield {

/// The GL context that is current now must be current whenever the engine is used or destroyed.
/// The threads only compute the mesh's kernel; 0 means one per core.
std::unique_ptr<Engine> makeGpuEngine(const gl::ShaderSources& shaders, unsigned threads);

/// On the current context's device.
std::size_t mostGpuParticles();

} // namespace manafield
