#include "engines/factory.hpp"

#include "engines/cpu/cpu_engine.hpp"
#include "engines/gpu/gpu_engine.hpp"
#include "engines/reference/reference_engine.hpp"

namespace manafield {

std::unique_ptr<Engine> makeEngine(const EngineChoice& choice) {
    if (choice.kind == EngineKind::gpu)
        return makeGpuEngine(choice.shaders, choice.threads);
    return choice.kind == EngineKind::cpu ? makeCpuEngine(choice.threads) : makeReferenceEngine();
}

HeadlessEngine::HeadlessEngine(std::optional<EngineKind> kind, unsigned threads, gl::ShaderSources shaders)
    : choice_{EngineKind::cpu, threads, std::move(shaders)} {
    if (!kind)
        context_ = gl::HeadlessContext::openHardware();
    choice_.kind = kind.value_or(context_ ? EngineKind::gpu : EngineKind::cpu);
    if (choice_.kind == EngineKind::gpu)
        requireGl();
}

void HeadlessEngine::requireGl() {
    if (!context_)
        context_ = gl::HeadlessContext::open();
}

} // namespace manafield
