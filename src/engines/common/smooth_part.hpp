#pragma once

#include "engines/common/constants.hpp"

namespace manafield {

/// The share of a pair's push that the mesh carries: all of it beyond the cutoff, and a smooth stand-in inside.
class SmoothPart {
public:
    SmoothPart(const ForceLaw& law, const Torus& world, double cutoff)
        : law_(pairLawOf(law, Point(1), cutoff)), options_(nearOptionsOf(law, cutoff)),
          size_(world.size() * (world.wraps ? 1.0 : 8.0)) {} // between edges nothing wraps or fades

    /// Push x, push y and slope at strength 1, for an offset of up to a world's size.
    glm::vec3 at(glm::vec2 offset) const {
        using namespace shared::scalar;
        const glm::vec2 d(shortest(offset.x, size_.x), shortest(offset.y, size_.y));
        const glm::vec2 term = termAt(lengthSquared(d.x, d.y));
        const glm::vec2 steps = d / size_ * shared::stepsPerWorld;
        return {term.x * d.x * fade(steps.x), term.x * d.y * fade(steps.y), term.y};
    }

    /// The force, whatever its direction.
    float forceAt(glm::vec2 offset) const {
        const float squared = shared::scalar::lengthSquared(offset.x, offset.y);
        return squared > shared::scalar::onePoint ? termAt(squared).x * std::sqrt(squared) : 0;
    }

private:
    glm::vec2 termAt(float squared) const {
        return shared::scalar::lawAt(squared, law_, options_) -
               shared::scalar::pairedLawAt(squared, law_, options_);
    }

    static float shortest(float gap, float size) { return gap > size / 2 ? gap - size : gap; }

    shared::PairLaw law_;
    std::uint32_t options_;
    glm::vec2 size_;
};

} // namespace manafield
