#pragma once

#include "core/particle.hpp"

#include <string>
#include <vector>

namespace manafield {

/// The rows of a table fill, column by column. A column that the file lacks is empty.
struct ParticleTable {
    /// Absolute.
    std::string path;
    std::vector<Point> points{};
    std::vector<glm::vec2> velocities{};
    std::vector<Polarity> polarities{};
    /// Of `polarities`.
    Census census{};

    void addPolarity(Polarity polarity) {
        polarities.push_back(polarity);
        ++census[polarity];
    }

    bool sameRows(const ParticleTable& other) const {
        return points == other.points && velocities == other.velocities && polarities == other.polarities;
    }
};

} // namespace manafield
