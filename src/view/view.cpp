#include "view/view.hpp"

#include <glm/vector_relational.hpp>

namespace manafield {

View::View(const Torus& world, const Camera& camera, glm::ivec2 framebuffer, float uiScale)
    : world_(world), camera_(camera), framebuffer_(glm::max(framebuffer, 1)), uiScale_(uiScale),
      pixelsPerUnit_(camera.zoom * std::min(framebuffer_.x / world.width, framebuffer_.y / world.height)),
      viewport_(glm::clamp(glm::round(world.size() * pixelsPerUnit_), Point(1), Point(framebuffer_))) {
    if (const Point half = glm::min(Point(viewport_) / (2 * pixelsPerUnit_) / world.size(), 0.5); !world.wraps)
        camera_.centre = glm::clamp(camera.centre, half, 1.0 - half);
}

bool View::shows(Point pixel) const {
    return glm::all(glm::lessThanEqual(glm::abs(pixel - middle()), Point(viewport_) / 2.0));
}

Point View::pointAt(Point pixel) const {
    return world_.wrap(centre() + (pixel - middle()) / pixelsPerUnit_);
}

Camera View::zoomedAt(Point pixel, double factor) const {
    constexpr double mostPixelsPerUnit = 200;
    const double closest = std::max(camera_.zoom * mostPixelsPerUnit / pixelsPerUnit_, 4.0);
    const double zoom = std::clamp(camera_.zoom * factor, 1.0, closest);
    return {draggedBy((middle() - pixel) * (1 - camera_.zoom / zoom)).centre, zoom};
}

Camera View::draggedBy(Point pixels) const {
    return {world_.wrap(centre() - pixels / pixelsPerUnit_) / world_.size(), camera_.zoom};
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
