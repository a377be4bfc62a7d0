#pragma once

#include "core/engine.hpp"
#include "gl/shader_sources.hpp"

namespace manafield {

struct EngineChoice {
    EngineKind kind = EngineKind::cpu;
    /// 0 means one per core.
    unsigned threads = 0;
    gl::ShaderSources shaders = gl::ShaderSources::builtIn();

    bool operator==(const EngineChoice&) const = default;
};

/// The gpu engine needs a current GL context.
std::unique_ptr<Engine> makeEngine(const EngineChoice& choice);

} // namespace manafield
