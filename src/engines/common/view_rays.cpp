#include "engines/common/view_rays.hpp"

#include "core/random.hpp"

#include <glm/geometric.hpp>

#include <tuple>

namespace manafield {

namespace {

/// The integrals of f r dr from 0 to longest * (i / entries)^2.
std::vector<double> integralsOf(const ForceLaw& law, double longest, double cutoff, std::uint32_t options,
                                std::size_t entries) {
    constexpr int samples = 4;
    const shared::PairLaw terms = pairLawOf(law, Point(1), cutoff);
    std::vector<double> integrals{0};
    for (std::size_t i = 0; i <= entries; ++i) {
        double sum = integrals.back();
        for (int sample = 0; sample < samples; ++sample) {
            const double root =
                (static_cast<double>(i) + (sample + 0.5) / samples) / static_cast<double>(entries);
            const double r = longest * root * root;
            const float overDistance =
                shared::scalar::pairedLawAt(static_cast<float>(r * r + 1e-30), terms, options).x;
            sum += double{overDistance} * r * r * 2 * longest * root / (samples * static_cast<double>(entries));
        }
        integrals.push_back(sum);
    }
    return integrals;
}

/// An angle in turns, to within 0.012.
float roughTurnsOf(glm::vec2 direction) {
    const float quarter = direction.y / (std::abs(direction.x) + std::abs(direction.y) + 1e-30f);
    return (direction.x < 0 ? 2 - quarter : quarter) / 4;
}

/// The angles between which an occluder lies, in turns.
glm::vec2 fanOver(const Occluder& occluder, glm::vec2 eye, glm::vec2 tileSize) {
    const glm::vec2 low = (occluder.low() - eye) * tileSize;
    const glm::vec2 high = (occluder.high() - eye) * tileSize;
    if (low.x <= 0 && low.y <= 0 && high.x >= 0 && high.y >= 0)
        return {0, 1};
    const float middle = roughTurnsOf(low + high);
    glm::vec2 fan(0);
    for (const glm::vec2 corner : {low, high, {low.x, high.y}, {high.x, low.y}}) {
        float turns = roughTurnsOf(corner) - middle;
        turns -= turns > 0.5f ? 1.0f : turns < -0.5f ? -1.0f : 0.0f;
        fan = {std::min(fan.x, turns), std::max(fan.y, turns)};
    }
    return fan + middle + glm::vec2(-0.012f, 0.012f);
}

} // namespace

ViewRays::ViewRays(const ForceLaw& law, const Torus& world, double reach, double cutoff)
    : world_(world), longest_(cutoff) {
    const std::vector<double> ofWhole = integralsOf(law, reach, 0, lawOptionsOf(law), entries);
    for (std::size_t i = 0; i < count; ++i) {
        const Point direction = heading((static_cast<double>(i) + 0.5) / count);
        const glm::vec2 tiles = direction * longest_ / TileGrid(world).size();
        const Point toFade = 0.475 * world.size() / glm::abs(direction); // half way through it
        const double end = std::min({toFade.x, toFade.y, reach});
        whole_ += ofWhole[static_cast<std::size_t>(std::lround(std::sqrt(end / reach) * entries))];
        rays_.push_back({direction, shared::scalar::lineFrom(0, 0, tiles.x, tiles.y), glm::length(tiles),
                         world.wraps ? static_cast<float>(std::min(end / longest_, 1.0)) : 1});
    }
    whole_ = std::max(whole_, 1e-30);
    for (const double integral :
         cutoff < reach ? integralsOf(law, cutoff, cutoff, nearOptionsOf(law, cutoff), entries) : ofWhole)
        integrals_.push_back(static_cast<float>(integral / whole_));
    whole_ *= 2 * std::numbers::pi / count;
    for (const Ray& ray : rays_)
        clear_ += upTo(ray.end);
}

float ViewRays::upTo(float share) const {
    const float at = std::sqrt(share) * entries;
    const auto entry = static_cast<std::uint32_t>(at);
    return integrals_[entry] + (at - static_cast<float>(entry)) * (integrals_[entry + 1] - integrals_[entry]);
}

glm::vec3 ViewRays::viewFrom(glm::vec2 eye, Point at, std::span<const Occluder> occluders) const {
    std::array<float, count> ends{};
    const glm::vec2 tileSize = TileGrid(world_).size();
    const glm::vec2 back = -at / Point(tileSize);
    const glm::vec2 ahead = (world_.size() - at) / Point(tileSize);
    for (std::size_t i = 0; i < count; ++i)
        ends[i] =
            world_.wraps ? rays_[i].end : shared::scalar::stretchInside(rays_[i].line, {back, ahead}, false).y;

    // A ray ends at the first occluder that is opaque to it. Others only cut it, and dim what lies behind.
    std::vector<std::tuple<std::size_t, float, float>> cuts;
    float longestLeft = std::numeric_limits<float>::max(); // in tiles
    for (std::size_t index = 0; index < occluders.size() && occluders[index].distance < longestLeft; ++index) {
        const Occluder& occluder = occluders[index];
        if (index % 16 == 15) {
            longestLeft = 0;
            for (std::size_t i = 0; i < count; ++i)
                longestLeft = std::max(longestLeft, ends[i] * rays_[i].tiles);
        }
        const glm::vec4 relative = occluder.ends - glm::vec4(eye, eye);
        const glm::vec2 fan = (fanOver(occluder, eye, tileSize) + 2.0f) * float{count};
        const auto first = static_cast<std::size_t>(fan.x);
        for (std::size_t turn = first; turn <= std::min(static_cast<std::size_t>(fan.y), first + count - 1);
             ++turn) {
            const std::size_t i = turn % count;
            if (ends[i] * rays_[i].tiles < occluder.distance)
                continue;
            const glm::vec2 stretch = shared::scalar::stretchInside(rays_[i].line, relative, occluder.joint);
            if ((stretch.y - stretch.x) * rays_[i].tiles >= shared::opaqueChord ||
                (stretch.y >= 1 && stretch.x < 1))
                ends[i] = std::min(ends[i], stretch.x);
            else if (stretch.y > stretch.x && stretch.x < ends[i])
                cuts.emplace_back(i, stretch.x, stretch.y);
        }
    }
    std::erase_if(cuts, [&](const auto& cut) { return std::get<1>(cut) >= ends[std::get<0>(cut)]; });
    std::sort(cuts.begin(), cuts.end());

    glm::vec3 view(0);
    auto cut = cuts.begin();
    for (std::size_t i = 0; i < count; ++i) {
        float seen = 0;
        float chord = 0;
        float passed = 0;
        for (; cut != cuts.end() && std::get<0>(*cut) == i; ++cut) {
            const auto [ray, enters, leaves] = *cut;
            seen += shared::scalar::clarityAfter(chord) * (upTo(enters) - passed);
            chord += (leaves - enters) * rays_[i].tiles;
            passed = upTo(std::min(leaves, ends[i]));
        }
        view += glm::vec3(rays_[i].direction, 1) *
                (seen + shared::scalar::clarityAfter(chord) * (upTo(ends[i]) - passed));
    }
    return view;
}

} // namespace manafield
