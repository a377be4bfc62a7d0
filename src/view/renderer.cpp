#include "view/renderer.hpp"

#include "chart/raster_canvas.hpp"

namespace manafield {

namespace {

void clearTo(glm::vec3 colour) {
    glClearColor(colour.r, colour.g, colour.b, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

} // namespace

void Renderer::draw(const Sight& sight, const State& state, const View& view, std::span<const Mote> motes) {
    const glm::ivec2 corner = view.glCorner();
    glDisable(GL_SCISSOR_TEST);
    if (view.viewport() != view.framebuffer()) {
        clearTo(palette::background * 0.3f);
        glEnable(GL_SCISSOR_TEST);
        glScissor(corner.x, corner.y, view.viewport().x, view.viewport().y);
    }
    clearTo(palette::background);
    glViewport(corner.x, corner.y, view.viewport().x, view.viewport().y);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA); // premultiplied, so that light with no alpha simply adds
    particles_.draw(sight, view);
    walls_.draw(state.scene.walls, view);
    marks_.draw(state, sight.map, view);
    motes_.draw(motes, view);
    glDisable(GL_SCISSOR_TEST);
}

Image Renderer::picture(const Sight& sight, const View& view, std::span<const Mote> motes) {
    const gl::Target target(view.framebuffer());
    target.bind(GL_DRAW_FRAMEBUFFER);
    draw(sight, sight.state, view, motes);
    target.bind(GL_READ_FRAMEBUFFER);
    Image image{target.size(), gl::readPixels(target.size())};
    chart::RasterCanvas canvas(image, view.uiScale());
    sight.map.drawLegend(canvas, glm::vec2(image.size) / view.uiScale() - sight.map.legendSize() - 8.0f);
    return image;
}

View pictureView(const Torus& world, const Camera& camera, glm::ivec2 size) {
    const float relative = static_cast<float>(std::max(size.x, size.y)) / 1600;
    return {world, camera, size, relative > 1 ? relative : std::max(std::sqrt(relative), 0.5f)};
}

View wholeWorld(const Torus& world) {
    const glm::ivec2 bounds = world.width >= world.height ? glm::ivec2(1600, 900) : glm::ivec2(900, 1600);
    return {world, {}, View(world, {}, bounds).viewport()};
}

} // namespace manafield
