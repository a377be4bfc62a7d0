#include "app/shader_watch.hpp"

#include "engines/gpu/gpu_engine.hpp"

#include <fmt/format.h>

namespace manafield::app {

std::optional<Renderer> ShaderWatch::update(Document& document, Detail detail) {
    if (!folder_ || sinceLook_.seconds() < 0.25)
        return std::nullopt;
    sinceLook_.lap();
    try {
        const gl::ShaderSources sources = gl::ShaderSources::fromFolder(*folder_);
        if (std::exchange(seen_, sources) == sources)
            return std::nullopt;
        Renderer renderer(sources, detail);
        makeGpuEngine(sources, 1); // compiles the compute shaders, whichever engine is in use
        document.send(UseShaders{inUse_ = sources});
        document.status().say("Shaders reloaded.");
        return renderer;
    } catch (const std::exception& error) {
        document.status().complain(fmt::format("Keeping the last good shaders: {}", error.what()));
        return std::nullopt;
    }
}

} // namespace manafield::app
