#pragma once

#include "gl/target.hpp"

#include <glm/vec4.hpp>

#include <imgui.h>

#include <optional>
#include <string_view>

namespace manafield::app {

/// Software GL spends half a frame on the panels. While nobody is using them, this redraws them ten times a
/// second, and in between copies back their pixels.
class PanelCache {
public:
    /// Draws the interface into the default framebuffer.
    void render(ImDrawData& data, bool inUse);

    /// Windows whose names begin so are cached. They must be rectangles, and all but opaque.
    static constexpr std::string_view prefix = "panel";

private:
    std::optional<gl::Target> pixels_;
    std::vector<glm::ivec4> cached_;
    int framesLeft_ = 0;
};

} // namespace manafield::app
