#include "engines/common/node_sights.hpp"

#include "engines/common/changed_cells.hpp"
#include "engines/common/smooth_part.hpp"

#include <glm/geometric.hpp>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/common/node_sights.cpp"
#include <hwy/foreach_target.h>

#include "engines/common/shadows-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace manafield::HWY_NAMESPACE {

/// `corner` is where the stencil begins in its plane.
vec4 sumOverChunks(const NodeSights::Layout& layout, const float* kernel, const uint* list,
                   const float* corner) {
    SeenSums sums = noSums();
    const auto add = [&](const uint* word, bool partly) HWY_ATTR {
        const uint chunk = *word++;
        const std::size_t row = (chunk & ~partlySeenBit) / 256;
        const std::size_t column = chunk % 256;
        const float* densities = corner + row * layout.stride + column * nodesPerChunk;
        const float* terms = kernel + (row * layout.chunks + column) * 4 * nodesPerChunk;
        const auto* bytes =
            reinterpret_cast<const std::uint8_t*>(word); // NOLINT(*-reinterpret-cast): bytes may alias
        for (std::size_t lane = 0; lane < nodesPerChunk; lane += lanes) {
            Real density = load(densities + lane);
            if (partly)
                density = density * (1.0f / 255) *
                          toSigned(hn::PromoteTo(Unsigneds(),
                                                 hn::LoadU(hn::Rebind<std::uint8_t, Floats>(), bytes + lane)));
            sums.x = sums.x + density * load(terms + lane);
            sums.y = sums.y + density * load(terms + lane + nodesPerChunk);
            sums.slope = sums.slope + density * load(terms + lane + 2 * std::size_t{nodesPerChunk});
            sums.load = sums.load + density * load(terms + lane + 3 * std::size_t{nodesPerChunk});
        }
    };
    const uint* word = list + 1;
    const uint* end = word + *list;
    for (; word != end && !has(*word, partlySeenBit); ++word)
        add(word, false);
    for (; word != end; word += 1 + nodesPerChunk / 4)
        add(word, true);
    return {totalOf(sums.x), totalOf(sums.y), totalOf(sums.slope), totalOf(sums.load)};
}

/// Of a list of whole chunks, what is left in sight. `open` is where the stencil begins, and `eye` and
/// `spacing` are in the occluders' tiles.
std::vector<uint> chunksInSight(const NodeSights::Layout& layout, const float* kernel, const uint* list,
                                const float* open, vec2 eye, vec2 spacing,
                                std::span<const Occluder> occluders) {
    Shadows shadows;
    shadows.use(occluders);
    std::vector<uint> seen{0};
    std::vector<uint> partly;
    for (const uint chunk : std::span(list + 1, *list)) {
        const uvec2 first(chunk % 256 * nodesPerChunk, chunk / 256);
        const vec2 offset = (vec2(first) - vec2(layout.stencil)) * spacing;
        const vec2 low = eye + glm::min(offset, 0.0f);
        const vec2 high = eye + glm::max(offset + vec2(nodesPerChunk - 1, 0) * spacing, 0.0f);
        std::array<uint, nodesPerChunk> levels{};
        Real most(0.0f);
        Real missing(0.0f);
        for (std::size_t lane = 0; lane < nodesPerChunk; lane += lanes) {
            // Nodes out of reach have no say, since a change there does not have this one worked out anew.
            const Real slopes =
                load(kernel + ((first.y * layout.chunks + chunk % 256) * 4 + 2) * nodesPerChunk + lane);
            const Real isOpen =
                zeroIfNegative(abs(slopes) - 1e-37f, load(open + layout.cornerOf(first) + lane));
            if (hn::AllTrue(Floats(), hn::Eq(isOpen.v, hn::Zero(Floats()))))
                continue;
            const Line line =
                lineFrom(eye.x, eye.y,
                         Real(hn::Iota(Floats(), static_cast<float>(lane))) * spacing.x + offset.x, offset.y);
            const Real clarity = isOpen * shadows.clarityAlong(line, low, high);
            most = max(most, clarity);
            missing = max(missing, isOpen - clarity);
            store(nearestWhole(255.0f * clarity), &levels[lane]);
        }
        const auto negligible = [](Real value)
                                    HWY_ATTR { return hn::AllTrue(Floats(), hn::Lt(value.v, Real(0.002f).v)); };
        if (negligible(most))
            continue;
        negligible(missing) ? seen.push_back(chunk) : partly.push_back(chunk | partlySeenBit);
        for (std::size_t i = 0; i < nodesPerChunk && !negligible(missing); i += 4)
            partly.push_back(levels[i] | levels[i + 1] << 8U | levels[i + 2] << 16U | levels[i + 3] << 24U);
    }
    seen.insert(seen.end(), partly.begin(), partly.end());
    seen.front() = static_cast<uint>(seen.size() - 1);
    return seen;
}

} // namespace manafield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace manafield {

HWY_EXPORT(sumOverChunks);
HWY_EXPORT(chunksInSight);

void NodeSights::Layout::wrap(float* plane) const {
    for (std::uint32_t y = 0; y < nodes.y; ++y) {
        float* row = plane + indexOf({0, y});
        std::copy_n(row + nodes.x - stencil.x, stencil.x, row - stencil.x);
        std::copy_n(row, stencil.x, row + nodes.x);
    }
    std::copy_n(plane + nodes.y * stride, stencil.y * stride, plane);
    std::copy_n(plane + stencil.y * stride, stencil.y * stride, plane + (nodes.y + stencil.y) * stride);
}

void NodeSights::follow(const std::shared_ptr<const WallMap>& map, const Rules& rules, const SightPlan& plan,
                        double whole) {
    const Torus& world = map->world();
    const ForceLaw law = ForceLaw::of(rules);
    const double reach = sightReachOf(law, rules.core, world);
    const bool related = map_ && map_->world() == world && law == law_ && reach == reach_ &&
                         plan.cutoff == cutoff_ && plan.nodes == layout_.nodes;
    if (related && map == map_)
        return;
    const std::shared_ptr<const WallMap> before = std::exchange(map_, nullptr); // stays so if memory runs out
    const auto forget = [&](glm::uvec2 node) {
        if (const std::uint32_t record =
                std::exchange(words_[std::size_t{node.y} * layout_.nodes.x + node.x], 0);
            record != 0)
            wastedWords_ += 4 + (words_[record] == fullList_ ? 0 : words_[words_[record]]);
    };
    if (!related) {
        reach_ = reach;
        weight_ = static_cast<float>(world.area() / plan.nodes.x / plan.nodes.y / whole);
        layOut(law, world, plan);
    }
    if (!related || 2 * wastedWords_ > words_.size() + 1'000'000 ||
        !forCellsNearChanges(*before, *map, layout_.nodes, reach_, forget))
        forgetAll();
    markOpen(*map);
    map_ = map;
    changed_ = true;
}

void NodeSights::layOut(const ForceLaw& law, const Torus& world, const SightPlan& plan) {
    constexpr std::size_t width = shared::nodesPerChunk;
    law_ = law;
    cutoff_ = plan.cutoff;
    const glm::uvec2 stencil = stencilOf(world, plan.nodes, reach_);
    const std::size_t chunks = 2 * std::size_t{stencil.x} / width + 1;
    layout_ = {plan.nodes, stencil, chunks, plan.nodes.x + chunks * width};

    const Point spacing = world.size() / Point(plan.nodes);
    const SmoothPart smooth(law, world, plan.cutoff);
    const auto termsAt = [&](Point offset) {
        const glm::vec2 apart = glm::abs(offset * spacing);
        const glm::vec3 terms = smooth.at(apart);
        return glm::vec4(glm::vec2(terms) * glm::vec2(-glm::sign(offset)), terms.z, smooth.forceAt(apart));
    };
    kernel_.assign((2 * stencil.y + 1) * chunks * width * 4, 0);
    for (std::size_t y = 0; y <= 2 * std::size_t{stencil.y}; ++y)
        for (std::size_t x = 0; x <= 2 * std::size_t{stencil.x}; ++x) {
            const Point offset = Point(x, y) - Point(stencil);
            if (glm::length(offset * spacing) >= reach_)
                continue;
            // Depositing and gathering blur it by a sixth of the second difference, which this takes back.
            glm::vec4 terms = termsAt(offset) * (1 + 4.0f / 6);
            for (const Point beside : {Point(1, 0), Point(-1, 0), Point(0, 1), Point(0, -1)})
                terms -= termsAt(offset + beside) / 6.0f;
            for (int part = 0; part < 4; ++part)
                kernel_[((y * chunks + x / width) * 4 + static_cast<std::size_t>(part)) * width + x % width] =
                    terms[part];
        }
}

void NodeSights::forgetAll() {
    words_.assign(std::size_t{layout_.nodes.x} * layout_.nodes.y + 1, 0);
    fullList_ = static_cast<std::uint32_t>(words_.size() - 1);
    constexpr std::size_t floats = 4 * std::size_t{shared::nodesPerChunk};
    for (std::size_t chunk = 0; chunk < kernel_.size() / floats; ++chunk)
        if (const std::span terms = kernel().subspan(chunk * floats, floats);
            std::any_of(terms.begin(), terms.end(), std::identity())) {
            words_.push_back(static_cast<std::uint32_t>(chunk / layout_.chunks * 256 + chunk % layout_.chunks));
            ++words_[fullList_];
        }
    wastedWords_ = 0;
}

void NodeSights::markOpen(const WallMap& map) {
    open_.assign(layout_.size(), 0);
    const glm::uvec2 perTile = glm::max(layout_.nodes / map.grid().tiles, 1U);
    for (std::uint32_t y = 0; y < layout_.nodes.y; ++y)
        for (std::uint32_t x = 0; x < layout_.nodes.x; ++x)
            open_[layout_.indexOf({x, y})] =
                shared::scalar::isBlocked(map.grid(), map.bits(), glm::uvec2(x, y) / perTile) ? 0 : 1;
    if (map.world().wraps)
        layout_.wrap(open_.data());
}

bool NodeSights::prepare(const Workers& workers, std::span<const glm::uvec2> nodes) {
    struct Found {
        glm::uvec2 node;
        glm::vec3 view{0};
        /// Empty for the full list.
        std::vector<std::uint32_t> list{};
    };
    std::vector<Found> found;
    for (const glm::uvec2 node : nodes)
        if (recordOf(node) == 0)
            found.push_back({node});
    const glm::uvec2 perTile = glm::max(layout_.nodes / map_->grid().tiles, 1U);
    const glm::vec2 reach = reach_ / TileGrid(map_->world()).size();
    workers.forChunks(found.size(), 32, [&](std::size_t begin, std::size_t end) {
        std::vector<Occluder> occluders;
        for (auto& [node, view, list] : std::span(found).subspan(begin, end - begin)) {
            const glm::vec2 eye = (glm::vec2(node % perTile) + 0.5f) / glm::vec2(perTile);
            map_->gather(node / perTile, eye, eye, reach, occluders);
            if (open_[layout_.indexOf(node)] == 0)
                list = {0};
            else if (!occluders.empty())
                list = HWY_DYNAMIC_DISPATCH(chunksInSight)(layout_, kernel_.data(), &words_[fullList_],
                                                           &open_[layout_.cornerOf(node)], eye,
                                                           1.0f / glm::vec2(perTile), occluders);
            const glm::vec4 sums = HWY_DYNAMIC_DISPATCH(sumOverChunks)(
                layout_, kernel_.data(), list.empty() ? &words_[fullList_] : list.data(),
                &open_[layout_.cornerOf(node)]);
            view = glm::vec3(-sums.x, -sums.y, sums.w) * weight_;
        }
    });
    for (const auto& [node, view, list] : found) {
        const auto record = static_cast<std::uint32_t>(words_.size());
        const auto bits = std::bit_cast<glm::uvec3>(view);
        words_.insert(words_.end(), {list.empty() ? fullList_ : record + 4, bits.x, bits.y, bits.z});
        words_.insert(words_.end(), list.begin(), list.end());
        words_[std::size_t{node.y} * layout_.nodes.x + node.x] = record;
    }
    return std::exchange(changed_, false) || !found.empty();
}

glm::vec4 NodeSights::sumAt(glm::uvec2 node, const float* plane) const {
    return HWY_DYNAMIC_DISPATCH(sumOverChunks)(layout_, kernel_.data(), &words_[words_[recordOf(node)]],
                                               plane + layout_.cornerOf(node));
}

} // namespace manafield
#endif
