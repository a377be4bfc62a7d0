#pragma once

#include "core/palette.hpp"

#include <vector>

namespace manafield {

/// All points within `radius` of a segment. Lengths are in pixels from the gizmo, before the display's scale.
struct Mark {
    glm::vec2 from{0};
    glm::vec2 to{0};
    float radius = 0;
    /// The radius is in world units instead.
    bool inWorld = false;
    glm::vec4 fill{0};
    glm::vec4 outline{0};
    float outlineWidth = 0;
    /// A wedge left out of a disc: its direction and its half angle, in radians.
    float gapDirection = 0;
    float gap = 0;
};

/// How a gizmo looks, for the world and the palette alike.
class Sketch {
public:
    /// Applies to the marks that follow.
    void pen(glm::vec3 colour, float opacity = 1) { colour_ = {colour, opacity}; }

    /// The disc that the gizmo acts on.
    void reach(double worldRadius) {
        marks_.push_back({.radius = static_cast<float>(worldRadius),
                          .inWorld = true,
                          .fill = faded(0.07f),
                          .outline = faded(0.45f),
                          .outlineWidth = 1.2f});
    }

    /// A dark plate with a rim, which keeps an icon readable over bright particles.
    void plate(float radius) {
        marks_.push_back(
            {.radius = radius, .fill = {palette::background, 0.88f}, .outline = colour_, .outlineWidth = 1.8f});
    }

    void dot(glm::vec2 at, float radius) {
        marks_.push_back({.from = at, .to = at, .radius = radius, .fill = colour_});
    }
    void line(glm::vec2 from, glm::vec2 to) {
        marks_.push_back({.from = from, .to = to, .radius = 1, .fill = colour_});
    }

    void bittenDisc(float radius, float direction, float halfAngle) {
        marks_.push_back({.radius = radius, .fill = colour_, .gapDirection = direction, .gap = halfAngle});
    }

    /// A plus or a minus, so that polarity never rests on colour alone.
    void sign(Polarity polarity, glm::vec2 at, float arm) {
        line(at - glm::vec2(arm, 0), at + glm::vec2(arm, 0));
        if (polarity == Polarity::positive)
            line(at - glm::vec2(0, arm), at + glm::vec2(0, arm));
    }

    const std::vector<Mark>& marks() const { return marks_; }

private:
    glm::vec4 faded(float share) const { return colour_ * glm::vec4(1, 1, 1, share); }

    glm::vec4 colour_{1};
    std::vector<Mark> marks_;
};

} // namespace manafield
