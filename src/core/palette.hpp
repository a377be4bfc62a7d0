#pragma once

#include "core/particle.hpp"

namespace manafield::palette {

// Amber and sky blue differ along the axis that the common kinds of colour blindness keep.
inline const glm::vec3 positive{1.0f, 0.66f, 0.22f};
inline const glm::vec3 negative{0.28f, 0.68f, 1.0f};
inline const glm::vec3 background{0.027f, 0.035f, 0.063f};
inline const glm::vec3 text{0.9f, 0.92f, 0.96f};

inline glm::vec3 of(Polarity polarity) {
    return polarity == Polarity::positive ? positive : negative;
}

} // namespace manafield::palette
