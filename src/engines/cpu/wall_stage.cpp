#include "engines/cpu/wall_stage.hpp"

#include <glm/gtc/type_ptr.hpp>
#include <hwy/cache_control.h>

namespace manafield::cpu {

namespace {

constexpr std::size_t slotsPerWallTask = 2048;

/// Calls visit(node, weight) for all four.
template <class Visit>
SHARED void forNodes(const shared::scalar::NodeShares& shares, Visit visit) {
    visit(shares.low, shares.weights.x);
    visit({shares.high.x, shares.low.y}, shares.weights.y);
    visit({shares.low.x, shares.high.y}, shares.weights.z);
    visit(shares.high, shares.weights.w);
}

SHARED glm::vec3 sealed(const PairJob& job, std::size_t slot, glm::vec4 seen, glm::vec3 view) {
    const float offset = job.constants.polarities[job.particles.polarity[slot]].slopeOffset;
    return shared::scalar::sealedSums({seen.x, seen.y, seen.z + offset, seen.w}, view, job.constants.sight.drag,
                                      job.constants.motion);
}

} // namespace

bool WallStage::prepare(const Workers& workers, const std::shared_ptr<const WallMap>& walls, const Rules& rules,
                        const Plan& plan, const Columns& particles, shared::StepConstants& constants) {
    walls_ = walls;
    constants.sight = sights_.follow(walls, rules, plan.sight);
    words_.resize(particles.size());
    const auto lookUp = [&](WallViews& views) {
        std::vector<std::size_t> unknown;
        for (std::size_t slot = 0; slot < particles.size(); ++slot)
            if ((words_[slot] = views.want(particles.placeAt(slot))) == shared::unknownView)
                unknown.push_back(slot);
        views.prepare(workers);
        for (const std::size_t slot : unknown)
            words_[slot] = views.wordAt(particles.placeAt(slot));
    };
    lookUp(sights_.views);
    beside_.resize(particles.size());
    std::transform(words_.begin(), words_.end(), beside_.begin(),
                   [](std::uint32_t word) { return word != shared::awayFromWalls; });
    if (plan.sight.nodes.x > 0)
        lookUp(sights_.nearViews);
    return std::find(beside_.begin(), beside_.end(), 0) == beside_.end();
}

void WallStage::addNodes(const Workers& workers, const PairJob& job) {
    const Columns& particles = job.particles;
    const NodeSights::Layout layout = sights_.nodes.layout();
    const std::size_t planes = job.constants.planes;
    shares_.resize(particles.size());
    workers.forChunks(particles.size(), slotsPerWallTask, [&](std::size_t begin, std::size_t end) {
        const shared::WallGrid grid = walls_->grid();
        const shared::Words bits = walls_->bits();
        const glm::uvec2 halfCell = 0x80000000U / layout.nodes;
        for (std::size_t slot = begin; slot < end; ++slot)
            shares_[slot] =
                shared::scalar::nodeSharesAt(grid, bits, layout.nodes, halfCell, particles.placeAt(slot));
    });

    density_.assign(planes * layout.size(), 0);
    placeOf_.assign(layout.size(), 0);
    used_.clear();
    for (std::size_t slot = 0; slot < particles.size(); ++slot) {
        float* plane = &density_[job.constants.polarities[particles.polarity[slot]].plane * layout.size()];
        forNodes(shares_[slot], [&](glm::uvec2 node, float weight) {
            const std::size_t index = layout.indexOf(node);
            plane[index] += weight;
            if (placeOf_[index] == 0 && weight > 0 && besideWalls(slot)) {
                used_.push_back(node);
                placeOf_[index] = static_cast<std::uint32_t>(used_.size() * (planes + 1));
            }
        });
    }
    for (std::size_t plane = 0; plane < planes && walls_->world().wraps; ++plane)
        layout.wrap(&density_[plane * layout.size()]);

    sights_.nodes.prepare(workers, used_);
    felt_.assign((used_.size() + 1) * (planes + 1), glm::vec4(0));
    workers.forChunks(used_.size(), 128, [&](std::size_t begin, std::size_t end) {
        for (const glm::uvec2 node : std::span(used_).subspan(begin, end - begin)) {
            glm::vec4* felt = &felt_[placeOf_[layout.indexOf(node)]];
            felt[0] = {sights_.nodes.viewAt(node), 0};
            for (std::size_t plane = 0; plane < planes; ++plane)
                felt[1 + plane] = sights_.nodes.sumAt(node, &density_[plane * layout.size()]);
        }
    });

    workers.forChunks(particles.size(), slotsPerWallTask, [&](std::size_t begin, std::size_t end) {
        for (std::size_t slot = begin; slot < end; ++slot) {
            if (!besideWalls(slot))
                continue;
            const auto gathered = [&](std::size_t part) {
                glm::vec4 sum(0);
                forNodes(shares_[slot], [&](glm::uvec2 node, float weight) {
                    sum += weight * felt_[placeOf_[layout.indexOf(node)] + part];
                });
                return sum;
            };
            const float* couplings =
                glm::value_ptr(job.constants.polarities[particles.polarity[slot]].planeCouplings);
            views_[slot] += gathered(0);
            for (std::size_t plane = 0; plane < planes; ++plane)
                seen_[slot] += shared::scalar::coupledSums(gathered(1 + plane), couplings[plane]);
        }
    });
}

void WallStage::sum(const Workers& workers, const PairJob& job, SumColumns& sums) {
    const bool withNodes = job.constants.sight.nodes.x > 0;
    const std::size_t count = job.particles.size();
    seen_.resize(count);
    views_.resize(count);
    sumSeenPairs(workers, job, *walls_, seen_);
    workers.forChunks(count, slotsPerWallTask, [&](std::size_t begin, std::size_t end) {
        const WallViews& views = withNodes ? sights_.nearViews : sights_.views;
        for (std::size_t slot = begin; slot < end; ++slot) {
            constexpr std::size_t ahead = 12; // on a large map, each patch is far from the one before
            const std::uint32_t* patch = views.words().data() + words_[std::min(slot + ahead, end - 1)] / 16;
            for (const std::size_t word : {0U, 16U, 26U})
                hwy::Prefetch(patch + word);
            views_[slot] = {views.at(job.particles.placeAt(slot), words_[slot]), 0};
        }
    });
    if (withNodes)
        addNodes(workers, job);
    workers.forChunks(count, slotsPerWallTask, [&](std::size_t begin, std::size_t end) {
        for (std::size_t slot = begin; slot < end; ++slot)
            if (besideWalls(slot)) {
                const glm::vec3 total = sealed(job, slot, seen_[slot], views_[slot]);
                sums.x[slot] = total.x;
                sums.y[slot] = total.y;
                sums.slope[slot] = total.z;
            }
    });
}

void WallStage::sumExactly(const PairJob& job, shared::Comparison& comparison) const {
    const auto [seen, squares] = exactSeenSums(job, *walls_, comparison.slot);
    const glm::vec3 view = sights_.views.at(job.particles.placeAt(comparison.slot));
    const glm::vec3 total = sealed(job, comparison.slot, seen, view);
    comparison.exactPush = total;
    comparison.exactSlope = total.z;
    comparison.squares = view.z < 0 ? 0 : squares;
    comparison.hiddenLoad = shared::scalar::hiddenLoadOf(seen.w, view);
    comparison.besideWalls = 1;
}

} // namespace manafield::cpu
