#include "check/headless_engine.hpp"

#include "check/trust.hpp"
#include "platform/environment.hpp"
#include "platform/file.hpp"

namespace manafield {

std::string deviceOfEnvironment() {
    return environmentValue("MANAFIELD_DEVICE");
}

HeadlessEngine::HeadlessEngine(std::optional<EngineKind> kind, unsigned threads, std::string device,
                               gl::ShaderSources shaders)
    : device_(std::move(device)), choice_{kind.value_or(EngineKind::cpu), threads, std::move(shaders)} {
    if (kind == EngineKind::gpu)
        requireGl();
    if (kind)
        return;
    context_ = device_.empty() ? gl::HeadlessContext::openHardware() : gl::HeadlessContext::open(device_);
    if (!context_)
        return;
    std::tie(choice_.kind, notice_) = automaticEngine();
    if (choice_.kind != EngineKind::gpu) // the self-test may have lost the context
        context_.reset();
}

void HeadlessEngine::requireGl() {
    if (!context_)
        context_ = gl::HeadlessContext::open(device_);
}

} // namespace manafield
