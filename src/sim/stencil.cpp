#include "sim/stencil.hpp"

#include "core/errors.hpp"

#include <algorithm>
#include <numeric>

namespace manafield {

Stencil::Stencil(std::string path, glm::uvec2 size, std::vector<std::uint8_t> brightness)
    : path_(std::move(path)), size_(size), brightness_(std::move(brightness)) {
    const std::uint8_t* pixels = brightness_.data();
    for (std::size_t first = 0; first < brightness_.size(); first += run)
        before_.push_back(std::accumulate(pixels + first, pixels + std::min(first + run, brightness_.size()),
                                          before_.back()));
    if (before_.back() == 0)
        throw InputError(path_ + " is all black or transparent, and particles go where it is bright");
}

Point Stencil::sample(Dice dice) const {
    std::uint64_t rest = dice.bits() % before_.back();
    const auto start = std::upper_bound(before_.begin(), before_.end(), rest) - 1;
    rest -= *start;
    std::size_t pixel = static_cast<std::size_t>(start - before_.begin()) * run;
    while (rest >= brightness_[pixel])
        rest -= brightness_[pixel++];
    return (Point(pixel % size_.x, pixel / size_.x) + dice.inUnitSquare()) / Point(size_);
}

} // namespace manafield
