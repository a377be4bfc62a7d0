#include "chart/picture_file.hpp"

#include "chart/raster_canvas.hpp"
#include "core/colours.hpp"
#include "io/catalogue.hpp"
#include "platform/output_file.hpp"

#include <fmt/format.h>

namespace manafield::chart {

namespace {

class SvgCanvas final : public Canvas {
public:
    void box(Area area, glm::vec4 colour) override {
        elements_ += fmt::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" {}/>)"
                                 "\n",
                                 area.low.x, area.low.y, area.size().x, area.size().y, paint("fill", colour));
    }

    void line(std::span<const glm::vec2> points, glm::vec4 colour, float width) override {
        elements_ += R"(<polyline fill="none" points=")";
        for (const glm::vec2 point : points)
            elements_ += fmt::format("{:.1f},{:.1f} ", point.x, point.y);
        elements_ += fmt::format("\" stroke-width=\"{}\" {}/>\n", width, paint("stroke", colour));
    }

    float widthOf(const std::string& words) const override { return textWidth(words); }

    std::string document(glm::vec2 size) const {
        return fmt::format(
            R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" )"
            R"(font-family="Roboto, Arial, sans-serif" font-size="13.5">)"
            "\n{2}</svg>\n",
            size.x, size.y, elements_);
    }

private:
    static std::string paint(std::string_view part, glm::vec4 colour) {
        const glm::ivec3 bytes(glm::vec3(colour) * 255.0f + 0.5f);
        return fmt::format(R"({0}="#{1:02x}{2:02x}{3:02x}" {0}-opacity="{4:.2g}")", part, bytes.r, bytes.g,
                           bytes.b, colour.a);
    }

    void write(glm::vec2 topLeft, const std::string& words, glm::vec4 colour) override {
        std::string escaped;
        for (const char letter : words)
            if (static_cast<unsigned char>(letter) >= ' ') // XML has no control characters
                escaped += letter == '<'   ? "&lt;"
                           : letter == '>' ? "&gt;"
                           : letter == '&' ? "&amp;"
                                           : std::string(1, letter);
        elements_ += fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" {}>{}</text>\n", topLeft.x,
                                 topLeft.y + 0.79f * lineHeight, paint("fill", colour), escaped);
    }

    std::string elements_;
};

} // namespace

void writeChart(const std::filesystem::path& path, const std::function<void(Canvas&, Area)>& draw) {
    const glm::vec2 size(800, 500);
    const auto drawOn = [&](Canvas& canvas) {
        canvas.box({{0, 0}, size}, {colours::panel, 1});
        draw(canvas, {{16, 14}, size - glm::vec2(16, 12)});
    };
    if (extensionOf(path) == ".svg") {
        SvgCanvas canvas;
        drawOn(canvas);
        return writeFile(path, canvas.document(size));
    }
    constexpr float scale = 2;
    Image image{scale * size,
                std::vector<std::uint8_t>(static_cast<std::size_t>(3 * scale * scale * size.x * size.y))};
    RasterCanvas canvas(image, scale);
    drawOn(canvas);
    writePng(path, image);
}

} // namespace manafield::chart
