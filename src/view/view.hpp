#pragma once

#include "core/torus.hpp"

namespace manafield {

/// It holds nothing in pixels, so that resizing the window keeps the same part of the world in view.
struct Camera {
    /// As fractions of the world.
    Point centre{0.5};
    /// 1 fits the whole world.
    double zoom = 1;

    bool operator==(const Camera&) const = default;
};

/// The one conversion between the world and a framebuffer, whose pixels count from the top left.
class View {
public:
    /// `uiScale` is the framebuffer pixels in one pixel of an icon.
    View(const Torus& world, const Camera& camera, glm::ivec2 framebuffer, float uiScale = 1);

    const Torus& world() const { return world_; }
    const Camera& camera() const { return camera_; }
    glm::ivec2 framebuffer() const { return framebuffer_; }
    float uiScale() const { return uiScale_; }
    double pixelsPerUnit() const { return pixelsPerUnit_; }
    Point centre() const { return camera_.centre * world_.size(); }

    /// The part of the framebuffer that shows the world. It never shows more than one world, and nothing past
    /// an edge.
    glm::ivec2 viewport() const { return viewport_; }
    glm::ivec2 corner() const { return (framebuffer_ - viewport_) / 2; }
    /// The same corner as GL counts it, from the bottom left.
    glm::ivec2 glCorner() const { return {corner().x, framebuffer_.y - viewport_.y - corner().y}; }
    bool shows(Point pixel) const;

    Point pointAt(Point pixel) const;
    /// In pixels from the centre of the viewport.
    Point offsetOf(Point point) const { return world_.offset(centre(), point) * pixelsPerUnit_; }
    Point pixelOf(Point point) const { return middle() + offsetOf(point); }

    /// Calls draw(centre) for each wrapped copy of a box that can be seen. Its centre is as offsetOf() gives
    /// it.
    template <class Draw>
    void forCopies(Point centre, Point halfSize, Draw draw) const {
        for (const int row : {0, -1, 1})
            for (const int column : {0, -1, 1}) {
                const Point copy = centre + Point(column, row) * world_.size() * pixelsPerUnit_;
                const Point gap = glm::abs(copy) - halfSize - Point(viewport_) / 2.0;
                if (gap.x < 0 && gap.y < 0 && (world_.wraps || (row == 0 && column == 0)))
                    draw(copy);
            }
    }

    /// Keeps the point under the pixel where it is.
    Camera zoomedAt(Point pixel, double factor) const;
    Camera draggedBy(Point pixels) const;

private:
    Point middle() const { return Point(corner()) + Point(viewport_) / 2.0; }

    Torus world_;
    Camera camera_;
    glm::ivec2 framebuffer_;
    float uiScale_;
    double pixelsPerUnit_;
    glm::ivec2 viewport_;
};

/// Icons and sprites scale with the picture.
View pictureView(const Torus& world, const Camera& camera, glm::ivec2 size);
/// The whole world, as large as fits 1600 x 900 on its longer and shorter side.
View wholeWorld(const Torus& world);

} // namespace manafield
