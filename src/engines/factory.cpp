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

} // namespace manafield
