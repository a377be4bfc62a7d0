#pragma once

#include "engines/factory.hpp"
#include "platform/gl_headless.hpp"

namespace manafield {

/// What MANAFIELD_DEVICE names, for HeadlessContext::open().
std::string deviceOfEnvironment();

/// A choice of engine, and the GL context that it needs, if any. That is current on the thread that made this.
class HeadlessEngine {
public:
    /// With no kind, it takes the gpu engine on a hardware device that passes the self-test, and otherwise the
    /// cpu engine.
    HeadlessEngine(std::optional<EngineKind> kind, unsigned threads, std::string device = deviceOfEnvironment(),
                   gl::ShaderSources shaders = gl::ShaderSources::builtIn());

    const EngineChoice& choice() const { return choice_; }
    /// Why a GPU that is there was passed over.
    const std::optional<std::string>& notice() const { return notice_; }
    /// For drawing, which needs GL whatever the engine.
    void requireGl();

private:
    std::string device_;
    std::unique_ptr<gl::HeadlessContext> context_;
    EngineChoice choice_;
    std::optional<std::string> notice_;
};

} // namespace manafield
