#pragma once

#include "engines/common/sight_plan.hpp"

namespace manafield {

/// Works out the view from a point, as shaders/shared/views.glsl defines it, along a fan of rays.
class ViewRays {
public:
    /// For the whole force within `reach`, or with a shorter `cutoff` for its near part.
    ViewRays(const ForceLaw& law, const Torus& world, double reach, double cutoff);

    /// The integral of the whole force over the open plane, of which a view holds shares.
    double whole() const { return whole_; }
    /// The share of a view with no wall in it.
    float clear() const { return clear_; }
    /// `eye` is in the tiles of the occluders, and `at` is the same point in the world. The nearest come first.
    glm::vec3 viewFrom(glm::vec2 eye, Point at, std::span<const Occluder> occluders) const;

private:
    static constexpr std::size_t count = 128;
    static constexpr std::size_t entries = 512;

    struct Ray {
        /// Of length 1 in the world.
        glm::vec2 direction;
        /// From 0 to the longest ray's end, in tiles.
        shared::scalar::Line line;
        float tiles;
        /// Where it ends with no wall in its way, as a share of the longest.
        float end;
    };

    /// The integral of f r dr up to a share of the longest ray.
    float upTo(float share) const;

    Torus world_;
    double longest_;
    double whole_ = 0;
    float clear_ = 0;
    std::vector<Ray> rays_;
    /// By the root of that share, so that it is finest where the force is strongest.
    std::vector<float> integrals_;
};

} // namespace manafield
