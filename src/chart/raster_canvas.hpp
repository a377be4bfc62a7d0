#pragma once

#include "chart/canvas.hpp"
#include "io/image.hpp"

namespace manafield::chart {

/// In the embedded font.
float textWidth(const std::string& words);

/// Paints into an RGB image, with no GL.
class RasterCanvas final : public Canvas {
public:
    /// `scale` is the image's pixels in one of the canvas's.
    RasterCanvas(Image& image, float scale) : image_(image), scale_(scale) {}

    void box(Area area, glm::vec4 colour) override;
    void line(std::span<const glm::vec2> points, glm::vec4 colour, float width) override;
    float widthOf(const std::string& words) const override { return textWidth(words); }

private:
    void write(glm::vec2 topLeft, const std::string& words, glm::vec4 colour) override;

    /// Blends the colour into each pixel from low up to high, by the share that `cover` gives for it.
    template <class Cover>
    void paint(glm::ivec2 low, glm::ivec2 high, glm::vec4 colour, Cover cover);

    Image& image_;
    float scale_;
};

} // namespace manafield::chart
