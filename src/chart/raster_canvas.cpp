#include "chart/raster_canvas.hpp"

#include "core/embedded.hpp"

#include <glm/geometric.hpp>
#include <stb_truetype.h>
#include <utf8.h>

#include <algorithm>

namespace manafield::chart {

namespace {

const stbtt_fontinfo& font() {
    static const stbtt_fontinfo loaded = [] {
        stbtt_fontinfo info{};
        stbtt_InitFont(&info, reinterpret_cast<const unsigned char*>(embeddedFonts().front().bytes.data()), 0);
        return info;
    }();
    return loaded;
}

/// Calls visit(letter, its x) for each, and returns the width. Lengths are in the font's own units.
template <class Visit>
float forLetters(const std::string& words, Visit visit) {
    float x = 0;
    for (const char32_t letter : utf8::utf8to32(utf8::replace_invalid(words))) {
        visit(static_cast<int>(letter), x);
        int advance = 0;
        stbtt_GetCodepointHMetrics(&font(), static_cast<int>(letter), &advance, nullptr);
        x += static_cast<float>(advance);
    }
    return x;
}

} // namespace

float textWidth(const std::string& words) {
    return forLetters(words, [](int, float) {}) * stbtt_ScaleForPixelHeight(&font(), lineHeight);
}

template <class Cover>
void RasterCanvas::paint(glm::ivec2 low, glm::ivec2 high, glm::vec4 colour, Cover cover) {
    for (int y = std::max(low.y, 0); y < std::min(high.y, image_.size.y); ++y)
        for (int x = std::max(low.x, 0); x < std::min(high.x, image_.size.x); ++x) {
            const float opacity = colour.a * std::clamp(cover(glm::ivec2(x, y)), 0.0f, 1.0f);
            std::uint8_t* pixel = image_.pixels.data() + 3 * (std::ptrdiff_t{y} * image_.size.x + x);
            for (int channel = 0; channel < 3; ++channel)
                pixel[channel] = static_cast<std::uint8_t>(
                    std::lround(std::lerp(static_cast<float>(pixel[channel]), 255 * colour[channel], opacity)));
        }
}

void RasterCanvas::box(Area area, glm::vec4 colour) {
    paint(glm::round(area.low * scale_), glm::round(area.high * scale_), colour,
          [](glm::ivec2) { return 1.0f; });
}

void RasterCanvas::line(std::span<const glm::vec2> points, glm::vec4 colour, float width) {
    const float reach = width * scale_ / 2 + 0.5f;
    for (std::size_t i = 1; i < points.size(); ++i) {
        const glm::vec2 from = points[i - 1] * scale_;
        const glm::vec2 along = points[i] * scale_ - from;
        paint(glm::min(from, from + along) - reach, glm::max(from, from + along) + reach + 1.0f, colour,
              [&](glm::ivec2 pixel) {
                  const glm::vec2 offset = glm::vec2(pixel) + 0.5f - from;
                  const float share = glm::dot(offset, along) / std::max(glm::dot(along, along), 1e-6f);
                  return reach - glm::length(offset - std::clamp(share, 0.0f, 1.0f) * along);
              });
    }
}

void RasterCanvas::write(glm::vec2 topLeft, const std::string& words, glm::vec4 colour) {
    const float size = stbtt_ScaleForPixelHeight(&font(), lineHeight * scale_);
    int ascent = 0;
    stbtt_GetFontVMetrics(&font(), &ascent, nullptr, nullptr);
    const glm::vec2 origin = topLeft * scale_ + glm::vec2(0, static_cast<float>(ascent) * size);
    forLetters(words, [&](int letter, float x) {
        const float left = origin.x + x * size;
        glm::ivec2 extent(0);
        glm::ivec2 corner(0);
        unsigned char* shades = stbtt_GetCodepointBitmapSubpixel(
            &font(), size, size, glm::fract(left), 0, letter, &extent.x, &extent.y, &corner.x, &corner.y);
        corner += glm::ivec2(std::floor(left), std::round(origin.y));
        paint(corner, corner + extent, colour, [&](glm::ivec2 pixel) {
            return static_cast<float>(shades[(pixel.y - corner.y) * extent.x + pixel.x - corner.x]) / 255;
        });
        stbtt_FreeBitmap(shades, nullptr);
    });
}

} // namespace manafield::chart
