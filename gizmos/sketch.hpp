#pragma once

#include "core/colours.hpp"
#include "core/random.hpp"
#include "core/tiles.hpp"

#include <vector>

namespace manafield {

/// How a mark ends: round, square, or in an arrowhead at `to`.
enum class Ends : std::uint8_t { round, square, arrow };

/// All points within `radius` of a segment. Lengths are in pixels from the gizmo, before the display's scale.
struct Mark {
    glm::vec2 from{0};
    glm::vec2 to{0};
    float radius = 0;
    /// Its lengths are in world units instead.
    bool inWorld = false;
    /// It is drawn over all that is not, and may be more than a world from its gizmo.
    bool onTiles = false;
    Ends ends = Ends::round;
    glm::vec4 fill{0};
    glm::vec4 outline{0};
    float outlineWidth = 0;
    /// A wedge left out of a disc: its direction and its half angle, in radians.
    float gapDirection = 0;
    float gap = 0;
};

/// How a gizmo looks, for the world and the toolbar alike.
class Sketch {
public:
    Sketch() = default;
    /// For a gizmo that lies on this tile.
    Sketch(Point tileSize, Tile tile, glm::vec3 polarityColour)
        : tileSize_(tileSize), tile_(tile), polarityColour_(polarityColour) {}

    glm::vec3 polarityColour() const { return polarityColour_; }

    Tile tile() const { return tile_; }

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

    /// The rectangle that the gizmo acts on, from the middle of one end to that of the other.
    void reach(Point from, Point to, double worldWidth) {
        reach(worldWidth / 2);
        marks_.back().from = from;
        marks_.back().to = to;
        marks_.back().ends = Ends::square;
    }

    /// Lengths are in tiles from the centre of the gizmo's own.
    void onTiles(glm::vec2 from, glm::vec2 to, float radius) {
        marks_.push_back({from * tileSize_, to * tileSize_, radius * std::min(tileSize_.x, tileSize_.y), true,
                          true, Ends::round, colour_});
    }

    /// A dark plate with a rim, which keeps an icon readable over bright particles.
    void plate(float radius) {
        marks_.push_back(
            {.radius = radius, .fill = {colours::background, 0.88f}, .outline = colour_, .outlineWidth = 1.8f});
    }

    void dot(glm::vec2 at, float radius) {
        marks_.push_back({.from = at, .to = at, .radius = radius, .fill = colour_});
    }
    void line(glm::vec2 from, glm::vec2 to) {
        marks_.push_back({.from = from, .to = to, .radius = 1, .fill = colour_});
    }

    /// An arrowhead with its tip at `tip`, pointing along a unit vector.
    void chevron(Point tip, Point direction, double size) {
        for (const double side : {-0.8, 0.8})
            line(tip, tip - size * (direction + side * Point(-direction.y, direction.x)));
    }

    /// Part of a ring, clockwise from the top.
    void gauge(double radius, double share) {
        constexpr double pieces = 20;
        const auto at = [&](double turns) { return heading(turns - 0.25) * radius; };
        for (int piece = 0; piece < share * pieces; ++piece)
            line(at(piece / pieces), at(std::min((piece + 1) / pieces, share)));
    }

    void bittenDisc(float radius, float direction, float halfAngle) {
        marks_.push_back({.radius = radius, .fill = colour_, .gapDirection = direction, .gap = halfAngle});
    }

    /// A plus or a minus, so that polarity never rests on colour alone. Any other gets a dot, and its name in
    /// the caption.
    void sign(std::string_view polarity, glm::vec2 at, float arm) {
        if (polarity != "positive" && polarity != "negative")
            return dot(at, 0.8f * arm);
        line(at - glm::vec2(arm, 0), at + glm::vec2(arm, 0));
        if (polarity == "positive")
            line(at - glm::vec2(0, arm), at + glm::vec2(0, arm));
    }

    /// In the colour of its first mark.
    void shrinkToDot() {
        marks_.resize(std::min<std::size_t>(marks_.size(), 1));
        for (Mark& mark : marks_)
            mark = {.radius = 2.5f, .fill = {glm::vec3(mark.outlineWidth > 0 ? mark.outline : mark.fill), 1}};
    }

    const std::vector<Mark>& marks() const { return marks_; }

private:
    glm::vec4 faded(float share) const { return colour_ * glm::vec4(1, 1, 1, share); }

    glm::vec2 tileSize_{1};
    Tile tile_{0};
    glm::vec3 polarityColour_{1};
    glm::vec4 colour_{1};
    std::vector<Mark> marks_;
};

} // namespace manafield
