#pragma once

#include "core/random.hpp"

#include <string>
#include <vector>

namespace manafield {

/// A grey picture whose brightness is the density of a fill.
class Stencil {
public:
    /// Rows from the top. Throws an InputError if it is all black.
    Stencil(std::string path, glm::uvec2 size, std::vector<std::uint8_t> brightness);

    /// Absolute.
    const std::string& path() const { return path_; }
    glm::uvec2 size() const { return size_; }
    const std::vector<std::uint8_t>& brightness() const { return brightness_; }
    /// A random point, as shares of the width and the height.
    Point sample(Dice dice) const;

private:
    static constexpr std::size_t run = 32;

    std::string path_;
    glm::uvec2 size_;
    std::vector<std::uint8_t> brightness_;
    /// The summed brightness before each run of pixels, and then of all.
    std::vector<std::uint64_t> before_{0};
};

} // namespace manafield
