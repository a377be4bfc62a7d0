#pragma once

#include "core/random.hpp"

#include <string>
#include <vector>

namespace manafield {

/// A weight for each pixel of a picture, row by row from the top.
class Density {
public:
    Density() = default;
    Density(glm::uvec2 size, std::vector<std::uint8_t> weights);

    const std::vector<std::uint8_t>& weights() const { return weights_; }
    bool empty() const { return before_.back() == 0; }
    /// A random point, as shares of the width and the height. It must not be empty.
    Point sample(KeyedRandom random) const;
    bool operator==(const Density&) const = default;

private:
    static constexpr std::size_t run = 32;

    glm::uvec2 size_{0};
    std::vector<std::uint8_t> weights_;
    /// The summed weight before each run of pixels, and then of all.
    std::vector<std::uint64_t> before_{0};
};

/// A picture as an image fill sees it.
struct DensityImage {
    /// Absolute.
    std::string path;
    glm::uvec2 size{0};
    Density bright;
    Density dark;

    /// With no `darkness`, the picture is opaque.
    static DensityImage of(std::string path, glm::uvec2 size, std::vector<std::uint8_t> brightness,
                           std::vector<std::uint8_t> darkness = {});
    const Density& density(bool inverted) const { return inverted ? dark : bright; }
};

/// 255 less each weight.
std::vector<std::uint8_t> complementOf(std::vector<std::uint8_t> weights);

} // namespace manafield
