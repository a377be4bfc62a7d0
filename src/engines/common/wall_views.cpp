#include "engines/common/wall_views.hpp"

#include "engines/common/changed_cells.hpp"

namespace manafield {

namespace {

constexpr std::uint32_t mostParts = 8;

std::size_t wordsOfPatch(std::uint32_t word) {
    const std::size_t side = 2 * (word % 16) + 1;
    return word > shared::buriedView ? 3 * side * side : 0;
}

} // namespace

void WallViews::follow(const std::shared_ptr<const WallMap>& map, const Rules& rules,
                       std::optional<double> cutoff) {
    const ForceLaw law = ForceLaw::of(rules);
    const double reach = sightReachOf(law, rules.core, map->world());
    const Recipe recipe{map->world(), law, reach, cutoff.value_or(reach),
                        cutoff.value_or(besideWallsWithin(law, rules.core, map->world()))};
    const bool related = map_ && recipe == recipe_;
    if (related && map == map_ && wanted_.empty())
        return;
    const std::shared_ptr<const WallMap> before = std::exchange(map_, nullptr); // stays so if memory runs out
    const auto forget = [&](glm::uvec2 cell) {
        std::uint32_t& block = words_[shared::scalar::blockOf(cell, cells_)];
        if (block <= shared::awayFromWalls)
            block = shared::unknownView;
        else
            wastedWords_ += wordsOfPatch(std::exchange(wordOf(cell), shared::unknownView));
    };
    if (!related || !wanted_.empty() || before->walls().empty() != map->walls().empty() ||
        2 * wastedWords_ > words_.size() + 1'000'000 ||
        !forCellsNearChanges(*before, *map, cells_, recipe.zone, forget)) {
        cells_ = viewCellsOf(law, *map);
        words_.assign(shared::scalar::blockOf(cells_ - 1U, cells_) + 2, shared::unknownView);
        wastedWords_ = 0;
        wanted_.clear();
    }
    if (!related)
        rays_ = std::make_unique<ViewRays>(law, recipe.world, reach, recipe.cutoff);
    recipe_ = recipe;
    map_ = map;
    allWanted_ = false;
    changed_ = true;
}

double WallViews::clearanceOf(glm::uvec2 first, glm::uvec2 size, std::vector<Occluder>& occluders) const {
    const Torus& world = recipe_.world;
    const Point side = world.size() / Point(cells_);
    map_->gather(first, {0, 0}, size, recipe_.cutoff / side, occluders);
    if (occluders.empty())
        map_->gather(first, {0, 0}, size, recipe_.zone / side, occluders);
    const Point toEdges = glm::min(Point(first), glm::max(Point(cells_) - Point(first + size), 0.0)) * side;
    const double toEdge = std::min(toEdges.x, toEdges.y);
    constexpr double none = std::numeric_limits<double>::infinity();
    return std::min(!world.wraps && toEdge < recipe_.zone ? toEdge : none,
                    occluders.empty() ? none : double{occluders.front().distance} * std::min(side.x, side.y));
}

void WallViews::wantCell(glm::uvec2 cell) {
    constexpr std::uint32_t side = shared::tilesPerBlock;
    const std::uint32_t block = shared::scalar::blockOf(cell, cells_);
    if (std::vector<Occluder> occluders; words_[block] == shared::unknownView) {
        const bool away = std::isinf(clearanceOf(cell / side * side, glm::uvec2(side), occluders));
        const auto start = static_cast<std::uint32_t>(words_.size());
        words_.resize(start + (away ? 0 : side * side), shared::unknownView);
        words_[block] = away ? shared::awayFromWalls : start;
    }
    if (words_[block] != shared::awayFromWalls && wordOf(cell) == shared::unknownView &&
        (wanted_.empty() || wanted_.back() != cell))
        wanted_.push_back(cell);
}

void WallViews::wantAll() {
    for (std::uint32_t y = 0; y < cells_.y && !allWanted_; ++y)
        for (std::uint32_t x = 0; x < cells_.x; ++x)
            if (words_[shared::scalar::blockOf({x, y}, cells_)] != shared::awayFromWalls)
                wantCell({x, y});
    allWanted_ = true;
}

bool WallViews::prepare(const Workers& workers) {
    std::sort(wanted_.begin(), wanted_.end(),
              [](glm::uvec2 a, glm::uvec2 b) { return std::pair(a.y, a.x) < std::pair(b.y, b.x); });
    wanted_.erase(std::unique(wanted_.begin(), wanted_.end()), wanted_.end());
    std::vector<Patch> patches(wanted_.size());
    workers.forChunks(patches.size(), 16, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i)
            patches[i] = patchOf(wanted_[i]);
    });
    for (std::size_t i = 0; i < patches.size(); ++i) {
        const auto start = static_cast<std::uint32_t>(patches[i].views.empty() ? 0 : words_.size());
        for (const glm::vec3 view : patches[i].views)
            for (const float part : {view.x, view.y, view.z})
                words_.push_back(std::bit_cast<std::uint32_t>(part));
        wordOf(wanted_[i]) = 16 * start + patches[i].word;
    }
    wanted_.clear();
    return std::exchange(changed_, false) || !patches.empty();
}

bool WallViews::allBesideWalls() const {
    for (std::uint32_t y = 0; y < cells_.y; ++y)
        for (std::uint32_t x = 0; x < cells_.x; ++x)
            if (!besideWalls(recipe_.world.placeOf((Point(x, y) + 0.5) / Point(cells_) * recipe_.world.size())))
                return false;
    return true;
}

bool WallViews::touchesCorner(Tile tile) const {
    const TileGrid grid(recipe_.world);
    const auto blocked = [&](int x, int y) { return map_->walls().blocks(grid, tile + Tile(x, y)) ? 1 : 0; };
    for (const int y : {-1, 1})
        for (const int x : {-1, 1})
            if (blocked(x, 0) + blocked(0, y) + blocked(x, y) == 1)
                return true;
    return false;
}

WallViews::Patch WallViews::patchOf(glm::uvec2 cell) const {
    std::vector<Occluder> occluders;
    const double clearance = clearanceOf(cell, {1, 1}, occluders);
    if (clearance >= recipe_.cutoff)
        return {std::isinf(clearance) ? shared::awayFromWalls : shared::clearView};
    if (!map_->walls().empty() && map_->walls().blocks(TileGrid(recipe_.world), cell))
        return {shared::buriedView};

    // A view changes over about a range, and more slowly far from walls.
    const Point side = recipe_.world.size() / Point(cells_);
    const double longer = std::max(side.x, side.y);
    const double fine =
        longer / std::max(std::min(0.7 * recipe_.law.range, 0.35 * recipe_.cutoff), clearance / 2);
    // At a wall's corner it changes abruptly, and the error there grows with the range.
    const double atCorner = !map_->walls().empty() && touchesCorner(cell)
                                ? std::clamp(std::floor(recipe_.law.range / longer), 2.0, 4.0)
                                : 1;
    const auto parts =
        static_cast<std::uint32_t>(std::clamp(std::max(std::ceil(fine), atCorner), 1.0, double{mostParts}));
    const auto viewAt = [&](Point share) {
        const Point within = glm::clamp(share, 0.001, 0.999);
        return rays_->viewFrom(within, (Point(cell) + within) * side, occluders);
    };
    Patch patch{parts};
    if (fine < 0.3 && clearance > 1.5 * longer) { // its corners are enough
        const std::array corners{viewAt({0, 0}), viewAt({1, 0}), viewAt({0, 1}), viewAt({1, 1})};
        for (const float y : {0.0f, 0.5f, 1.0f})
            for (const float x : {0.0f, 0.5f, 1.0f})
                patch.views.push_back(
                    glm::mix(glm::mix(corners[0], corners[1], x), glm::mix(corners[2], corners[3], x), y));
        return patch;
    }
    for (std::uint32_t y = 0; y <= 2 * parts; ++y)
        for (std::uint32_t x = 0; x <= 2 * parts; ++x)
            patch.views.push_back(viewAt(Point(x, y) / (2.0 * parts)));
    return patch;
}

} // namespace manafield
