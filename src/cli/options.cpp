#include "cli/options.hpp"

namespace manafield::cli {

gl::ShaderSources Options::shaderSources() const {
    return shaders ? gl::ShaderSources::fromFolder(*shaders) : gl::ShaderSources::builtIn();
}

HeadlessEngine::HeadlessEngine(const Options& options)
    : choice_{EngineKind::cpu, options.threads, options.shaderSources()} {
    if (!options.engine)
        context_ = gl::HeadlessContext::openHardware();
    choice_.kind = options.engine.value_or(context_ ? EngineKind::gpu : EngineKind::cpu);
    if (choice_.kind == EngineKind::gpu)
        requireGl();
}

void HeadlessEngine::requireGl() {
    if (!context_)
        context_ = gl::HeadlessContext::open();
}

} // namespace manafield::cli
