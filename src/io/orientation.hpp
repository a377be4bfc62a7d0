// A camera stores its picture as the sensor saw it, and notes in EXIF how it was held.
#pragma once

#include <glm/vec2.hpp>

#include <cstddef>
#include <string_view>

namespace manafield {

/// How the rows and columns of the upright picture lie in the stored one.
struct Orientation {
    bool transposed = false;
    bool fromRight = false;
    bool fromBottom = false;

    glm::ivec2 uprightSize(glm::ivec2 stored) const {
        return transposed ? glm::ivec2(stored.y, stored.x) : stored;
    }
    /// Of the stored pixel that shows at this place in the upright picture.
    std::size_t storedIndex(glm::ivec2 upright, glm::ivec2 storedSize) const;
};

/// Of a JPEG or PNG file. A note that is missing or damaged leaves the picture as it is stored.
Orientation orientationOfJpeg(std::string_view file);
Orientation orientationOfPng(std::string_view file);

} // namespace manafield
