#include "app/shader_watch.hpp"

#include "core/messages.hpp"
#include "engines/gpu/gpu_engine.hpp"

#include <fmt/format.h>

namespace manafield::app {

std::optional<Renderer> ShaderWatch::update(Session& session, Detail detail) {
    if (!folder_ || sinceLook_.seconds() < 0.25)
        return std::nullopt;
    sinceLook_.lap();
    try {
        const gl::ShaderSources sources = gl::ShaderSources::fromFolder(*folder_);
        if (std::exchange(seen_, sources) == sources)
            return std::nullopt;
        Renderer renderer(sources, detail);
        makeGpuEngine(sources, 1); // compiles the compute shaders, whichever engine is in use
        session.engine.shaders = sources;
        session.runner.post(UseEngine{{session.frame().engine, session.engine.threads, sources}}, {"shaders"});
        report(session, "Shaders reloaded.", false);
        return renderer;
    } catch (const std::exception& error) {
        report(session, fmt::format("Keeping the last good shaders: {}", error.what()), true);
        return std::nullopt;
    }
}

void ShaderWatch::report(Session& session, const std::string& text, bool error) {
    if (std::exchange(lastReport_, text) != text || !error)
        printMessage(text);
    session.notice = {text, error};
}

} // namespace manafield::app
