#pragma once

#include "app/session.hpp"
#include "view/renderer.hpp"

namespace manafield::app {

/// Reloads the shaders when their folder changes, if there is one.
class ShaderWatch {
public:
    ShaderWatch(std::optional<std::filesystem::path> folder, gl::ShaderSources inUse)
        : folder_(std::move(folder)), seen_(std::move(inUse)) {}

    /// Call every frame. After a change that compiles, it hands the engine the new shaders, and returns a
    /// renderer with them.
    std::optional<Renderer> update(Session& session, Detail detail);

private:
    /// In the window, and on the terminal where the user is editing, but there only once for a lasting error.
    void report(Session& session, const std::string& text, bool error);

    std::optional<std::filesystem::path> folder_;
    gl::ShaderSources seen_;
    Stopwatch sinceLook_;
    std::string lastReport_;
};

} // namespace manafield::app
