#pragma once

#include "core/engine.hpp"
#include "gl/headless.hpp"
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

/// A choice of engine, and the GL context that it needs, if any. That is current on the thread that made this.
class HeadlessEngine {
public:
    /// With no kind, it takes the gpu engine on a hardware device, and otherwise the cpu engine.
    HeadlessEngine(std::optional<EngineKind> kind, unsigned threads,
                   gl::ShaderSources shaders = gl::ShaderSources::builtIn());

    const EngineChoice& choice() const { return choice_; }
    /// For drawing, which needs GL whatever the engine.
    void requireGl();

private:
    std::unique_ptr<gl::HeadlessContext> context_;
    EngineChoice choice_;
};

} // namespace manafield
