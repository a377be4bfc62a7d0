#include "render/renderer.hpp"

#include "chart/raster_canvas.hpp"

namespace manafield {

namespace {

void clearTo(glm::vec3 colour) {
    glClearColor(colour.r, colour.g, colour.b, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

} // namespace

void Renderer::draw(const RenderSnapshot& snapshot, const View& view, std::span<const Mote> motes) {
    const glm::ivec2 corner = view.glCorner();
    glDisable(GL_SCISSOR_TEST);
    if (view.viewport() != view.framebuffer()) {
        clearTo(colours::background * 0.3f);
        glEnable(GL_SCISSOR_TEST);
        glScissor(corner.x, corner.y, view.viewport().x, view.viewport().y);
    }
    clearTo(colours::background);
    glViewport(corner.x, corner.y, view.viewport().x, view.viewport().y);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA); // premultiplied, so that light with no alpha simply adds
    particles_.draw(snapshot, view);
    if (snapshot.map.heat().pixels.empty()) // a tint would make its legend wrong
        tiles_.draw(snapshot.state.scene.terrain, view);
    tiles_.draw(snapshot.state.scene.walls, view);
    marks_.draw(snapshot.state, snapshot.map, view);
    motes_.draw(motes, view);
    glDisable(GL_SCISSOR_TEST);
}

Image Renderer::picture(const RenderSnapshot& snapshot, const View& view, std::span<const Mote> motes) {
    const gl::Target target(view.framebuffer());
    target.bind(GL_DRAW_FRAMEBUFFER);
    draw(snapshot, view, motes);
    target.bind(GL_READ_FRAMEBUFFER);
    Image image{target.size(), gl::readPixels(target.size())};
    chart::RasterCanvas canvas(image, view.uiScale());
    snapshot.map.drawLegend(canvas, glm::vec2(image.size) / view.uiScale() - snapshot.map.legendSize() - 8.0f);
    return image;
}

} // namespace manafield
