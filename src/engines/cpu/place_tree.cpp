#include "engines/cpu/place_tree.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <bit>

namespace manafield::cpu {

namespace {

constexpr std::size_t largestLeaf = 24;

} // namespace

PlaceTree::PlaceTree(std::vector<Entry> entries, glm::vec2 unit)
    : entries_(std::move(entries)), boxes_(2 * std::bit_ceil(entries_.size() / largestLeaf + 1)), unit_(unit) {
    split(1, entries_);
}

void PlaceTree::split(std::size_t node, std::span<Entry> entries) {
    Box& box = boxes_[node];
    for (const Entry& entry : entries)
        box = {glm::min(box.low, entry.place | 1U), glm::max(box.high, entry.place | 1U)};
    if (entries.size() <= largestLeaf)
        return;
    const glm::vec2 size = glm::vec2(box.high - box.low) * unit_;
    const std::size_t half = entries.size() / 2;
    std::nth_element(entries.begin(), entries.subspan(half).begin(), entries.end(),
                     [wide = size.x > size.y](const Entry& a, const Entry& b) {
                         return wide ? a.place.x < b.place.x : a.place.y < b.place.y;
                     });
    split(2 * node, entries.first(half));
    split(2 * node + 1, entries.subspan(half));
}

float PlaceTree::leastDistanceSquared(Place from, std::size_t node) const {
    const auto [low, high] = boxes_[node];
    const Place at = from | 1U;
    const glm::vec2 outside(glm::greaterThan(at - low, high - low));
    const glm::vec2 gap = outside * glm::vec2(glm::min(low - at, at - high)) * unit_;
    return 0.9999f * glm::dot(gap, gap); // covers rounding
}

void PlaceTree::seek(Place from, std::size_t node, std::span<const Entry> entries,
                     std::optional<Ranked>& nearest) const {
    if (nearest && leastDistanceSquared(from, node) > std::get<float>(*nearest))
        return;
    if (entries.size() <= largestLeaf) {
        for (const Entry& entry : entries) {
            const Ranked candidate{shared::distanceSquaredBetween(from, entry.place, unit_), entry.id,
                                   entry.slot};
            nearest = std::min(nearest.value_or(candidate), candidate);
        }
        return;
    }
    const std::size_t half = entries.size() / 2;
    const bool secondIsNearer = leastDistanceSquared(from, 2 * node + 1) < leastDistanceSquared(from, 2 * node);
    for (const bool second : {secondIsNearer, !secondIsNearer})
        seek(from, 2 * node + (second ? 1 : 0), second ? entries.subspan(half) : entries.first(half), nearest);
}

} // namespace manafield::cpu
