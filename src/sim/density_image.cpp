#include "sim/density_image.hpp"

#include <algorithm>
#include <numeric>

namespace manafield {

Density::Density(glm::uvec2 size, std::vector<std::uint8_t> weights)
    : size_(size), weights_(std::move(weights)) {
    const std::uint8_t* pixels = weights_.data();
    for (std::size_t first = 0; first < weights_.size(); first += run)
        before_.push_back(
            std::accumulate(pixels + first, pixels + std::min(first + run, weights_.size()), before_.back()));
}

Point Density::sample(KeyedRandom random) const {
    std::uint64_t rest = random.bits() % before_.back();
    const auto start = std::upper_bound(before_.begin(), before_.end(), rest) - 1;
    rest -= *start;
    std::size_t pixel = static_cast<std::size_t>(start - before_.begin()) * run;
    while (rest >= weights_[pixel])
        rest -= weights_[pixel++];
    return (Point(pixel % size_.x, pixel / size_.x) + random.inUnitSquare()) / Point(size_);
}

DensityImage DensityImage::of(std::string path, glm::uvec2 size, std::vector<std::uint8_t> brightness,
                              std::vector<std::uint8_t> darkness) {
    if (darkness.empty())
        darkness = complementOf(brightness);
    return {std::move(path), size, {size, std::move(brightness)}, {size, std::move(darkness)}};
}

std::vector<std::uint8_t> complementOf(std::vector<std::uint8_t> weights) {
    for (std::uint8_t& weight : weights)
        weight = static_cast<std::uint8_t>(255 - weight);
    return weights;
}

} // namespace manafield
