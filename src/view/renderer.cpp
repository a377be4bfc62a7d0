#include "view/renderer.hpp"

namespace manafield {

namespace {

void clearTo(glm::vec3 colour) {
    glClearColor(colour.r, colour.g, colour.b, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

} // namespace

void Renderer::draw(const State& state, const Places& places, const View& view) {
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
    particles_.draw(places, state.census.total(), view);
    gizmos_.draw(state, view);
    glDisable(GL_SCISSOR_TEST);
}

Image Renderer::picture(const State& state, const Places& places, const View& view) {
    const gl::Target target(view.framebuffer());
    target.bind(GL_DRAW_FRAMEBUFFER);
    draw(state, places, view);
    target.bind(GL_READ_FRAMEBUFFER);
    return {target.size(), gl::readPixels(target.size())};
}

View wholeWorld(const Torus& world) {
    const glm::ivec2 bounds = world.width >= world.height ? glm::ivec2(1600, 900) : glm::ivec2(900, 1600);
    return {world, {}, View(world, {}, bounds).viewport()};
}

} // namespace manafield
