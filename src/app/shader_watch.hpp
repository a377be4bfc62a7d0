#pragma once

#include "app/document/document.hpp"
#include "render/renderer.hpp"

namespace manafield::app {

/// Reloads the shaders when their folder changes, if there is one.
class ShaderWatch {
public:
    ShaderWatch(std::optional<std::filesystem::path> folder, const gl::ShaderSources& inUse)
        : folder_(std::move(folder)), inUse_(inUse), seen_(inUse) {}

    const gl::ShaderSources& inUse() const { return inUse_; }
    /// Call every frame. After a change that compiles, it hands the engine the new shaders, and returns a
    /// renderer with them.
    std::optional<Renderer> update(Document& document, Detail detail);

private:
    std::optional<std::filesystem::path> folder_;
    gl::ShaderSources inUse_;
    gl::ShaderSources seen_;
    Stopwatch sinceLook_;
};

} // namespace manafield::app
