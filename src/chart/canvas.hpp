#pragma once

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

#include <span>
#include <string>

namespace manafield::chart {

struct Area {
    glm::vec2 low{0};
    glm::vec2 high{0};

    glm::vec2 size() const { return high - low; }
};

inline constexpr float lineHeight = 16;

/// What a chart is drawn on: the window, a picture or an SVG. Lengths are pixels of an ordinary display, y
/// down.
class Canvas {
public:
    virtual void box(Area area, glm::vec4 colour) = 0;
    virtual void line(std::span<const glm::vec2> points, glm::vec4 colour, float width) = 0;
    virtual float widthOf(const std::string& words) const = 0;

    /// `anchor` says which point of the text goes at `at`: 0, 0 is its top left, and 1, 1 its bottom right.
    void text(glm::vec2 at, const std::string& words, glm::vec4 colour, glm::vec2 anchor = {0, 0}) {
        write(at - anchor * glm::vec2(widthOf(words), lineHeight), words, colour);
    }

protected:
    ~Canvas() = default;
    virtual void write(glm::vec2 topLeft, const std::string& words, glm::vec4 colour) = 0;
};

} // namespace manafield::chart
