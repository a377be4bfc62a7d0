#include "engines/cpu/mesh.hpp"

#include <glm/gtc/type_ptr.hpp>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/cpu/mesh.cpp"
#include <hwy/foreach_target.h>

#include "engines/common/real-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace manafield::HWY_NAMESPACE {

namespace {

/// The 3 x 3 nodes around each of a batch of particles.
struct NodeWeights {
    static constexpr std::size_t most = 64;
    std::array<std::array<float, most>, 9> weights;
    std::array<std::size_t, most> corners;

    // NOLINTNEXTLINE(*-member-init): only the first `size` entries are read
    NodeWeights(const cpu::Mesh::Layout& layout, const cpu::Columns& particles, std::size_t first,
                std::size_t size) {
        for (std::size_t i = 0; i < size; i += lanes) {
            const Real3 across = splineWeights(load(&particles.x[first + i]), layout.mesh.x);
            const Real3 down = splineWeights(load(&particles.y[first + i]), layout.mesh.y);
            std::size_t node = 0;
            for (const Real& row : {down.x, down.y, down.z})
                for (const Real& column : {across.x, across.y, across.z})
                    store(row * column, &weights[node++][i]);
        }
        for (std::size_t i = 0; i < size; ++i) {
            const Place place = particles.placeAt(first + i);
            corners[i] = layout.planeStarts[particles.polarity[first + i]] +
                         cellAlong(place.y, layout.mesh.y) * layout.stride + cellAlong(place.x, layout.mesh.x);
        }
    }
};

} // namespace

void depositSlots(const cpu::Mesh::Layout& layout, const cpu::Columns& particles, float* density,
                  std::size_t begin, std::size_t end) {
    const std::size_t stride = layout.stride;
    for (std::size_t first = begin; first < end; first += NodeWeights::most) {
        const std::size_t size = std::min(NodeWeights::most, end - first);
        const NodeWeights nodeWeights(layout, particles, first, size);
        for (std::size_t i = 0; i < size; ++i) {
            // Volatile keeps these one float wide: wider stores that overlap the next particle's loads stall.
            volatile float* corner = density + nodeWeights.corners[i];
            for (std::size_t node = 0; node < 9; ++node) {
                volatile float& value = corner[node / 3 * stride + node % 3];
                value = value + nodeWeights.weights[node][i];
            }
        }
    }
}

float largestIn(std::span<const float> values) {
    Real largest(0.0f);
    for (; values.size() >= lanes; values = values.subspan(lanes))
        largest = max(largest, load(values.data()));
    for (const float value : values)
        largest = max(largest, value);
    return hn::GetLane(hn::MaxOfLanes(Floats(), largest.v));
}

void gatherSlots(const cpu::Mesh::Layout& layout, const cpu::Columns& particles, const vec4* felt,
                 cpu::SumColumns& sums, std::size_t begin, std::size_t end) {
    const hn::CappedTag<float, 4> node;
    const std::size_t stride = layout.stride;
    for (std::size_t first = begin; first < end; first += NodeWeights::most) {
        const std::size_t size = std::min(NodeWeights::most, end - first);
        const NodeWeights nodeWeights(layout, particles, first, size);
        std::array<float, 4 * NodeWeights::most> gathered; // NOLINT(*-member-init): written before it is read
        for (std::size_t i = 0; i < size; ++i)
            for (std::size_t part = 0; part < 3; part += hn::Lanes(node)) {
                const vec4* corner = felt + nodeWeights.corners[i];
                auto sum = hn::Zero(node);
                for (std::size_t k = 0; k < 9; ++k)
                    sum =
                        hn::MulAdd(hn::Set(node, nodeWeights.weights[k][i]),
                                   hn::LoadU(node, glm::value_ptr(corner[k / 3 * stride + k % 3]) + part), sum);
                hn::StoreU(sum, node, &gathered[4 * i + part]);
            }
        for (std::size_t i = 0; i < size; ++i) {
            sums.x[first + i] = gathered[4 * i];
            sums.y[first + i] = gathered[4 * i + 1];
            sums.slope[first + i] = gathered[4 * i + 2];
        }
    }
}

} // namespace manafield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace manafield {

HWY_EXPORT(depositSlots);
HWY_EXPORT(gatherSlots);
HWY_EXPORT(largestIn);

namespace {

constexpr std::size_t particlesPerTask = 2048;

/// Calls join(border, inner) for each border node and the inner node that it stands for. A corner goes by way
/// of an edge, so folding inward takes the rows first, and copying outward takes them last.
template <class Value, class Join>
void joinBorders(AlignedVector<Value>& planes, const cpu::Mesh::Layout& layout, bool rowsFirst, Join join) {
    const std::size_t stride = layout.stride;
    const std::size_t columns = layout.mesh.x;
    const std::size_t rows = layout.mesh.y;
    for (Value* plane = planes.data(); plane != planes.data() + planes.size(); plane += (rows + 2) * stride)
        for (const bool wholeRows : {rowsFirst, !rowsFirst}) {
            const std::size_t along = wholeRows ? 1 : stride;
            const std::size_t across = wholeRows ? stride : 1;
            const std::size_t last = (wholeRows ? rows : columns) * across;
            for (std::size_t i = 0; i < (wholeRows ? columns : rows) + 2; ++i) {
                join(plane[i * along], plane[i * along + last]);
                join(plane[i * along + last + across], plane[i * along + across]);
            }
        }
}

} // namespace

float cpu::largestOf(const Workers& workers, std::span<const float> values) {
    constexpr std::size_t chunk = 8 * particlesPerTask;
    std::vector<float> largest(values.size() / chunk + 1);
    workers.forChunks(values.size(), chunk, [&](std::size_t begin, std::size_t end) {
        largest[begin / chunk] = HWY_DYNAMIC_DISPATCH(largestIn)(values.subspan(begin, end - begin));
    });
    return HWY_DYNAMIC_DISPATCH(largestIn)(largest);
}

float cpu::Mesh::slopeBound(const Workers& workers) const {
    // The zero frequency holds the kernel's mean. Twice its sum covers the shallow dips of a sharpened kernel.
    const std::size_t nodes = kernel_.size() / 3;
    const float kernelSum = std::abs(kernel_[2 * nodes]) * static_cast<float>(nodes);
    float heaviest = 0;
    for (auto row = couplings_.begin(); row != couplings_.end(); row += layout_.planes)
        heaviest =
            std::max(heaviest, std::accumulate(row, row + layout_.planes, 0.0f, [](float sum, float coupling) {
                         return sum + std::abs(coupling);
                     }));
    return 2 * kernelSum * largestOf(workers, density_) * heaviest;
}

void cpu::Mesh::prepare(const Workers& workers, const KernelRecipe& recipe,
                        const shared::StepConstants& constants, PolaritySet present) {
    if (recipe != recipe_) {
        kernel_ = meshKernel(recipe, workers);
        recipe_ = recipe;
    }
    if (!fourier_ || fourier_->mesh() != recipe.mesh)
        fourier_.emplace(recipe.mesh);
    const std::size_t stride = recipe.mesh.x + spareLanes;
    const std::size_t plane = stride * (recipe.mesh.y + 2);
    const std::uint32_t planes = constants.planes;
    layout_ = {recipe.mesh, stride, plane, planes};
    couplings_.assign(std::size_t{planes} * planes, 1);
    for (const Polarity polarity : firstPolarities()) {
        const shared::PolarityTerms& terms = constants.polarities[indexOf(polarity)];
        layout_.planeStarts.at(indexOf(polarity)) = terms.plane * plane;
        if (isAmong(polarity, present))
            std::copy_n(glm::value_ptr(terms.planeCouplings), planes,
                        &couplings_[std::size_t{terms.plane} * planes]);
    }
    density_.resize(planes * plane);
    felt_.resize(density_.size());
}

void cpu::Mesh::deposit(const Workers& workers, const Columns& particles, const CellList& cells) {
    workers.forChunks(density_.size(), 16 * particlesPerTask, [&](std::size_t begin, std::size_t end) {
        std::fill_n(&density_[begin], end - begin, 0.0f);
    });
    // Bands of rows at least four nodes high: the even ones touch no node in common, and nor do the odd ones.
    const std::size_t rows = cells.grid().cells.y;
    const std::size_t band =
        1 + std::max(4 * rows / layout_.mesh.y, particlesPerTask * rows / (particles.size() + 1));
    const std::size_t bands = (rows + band - 1) / band;
    for (const std::size_t odd : {0U, 1U})
        workers.forEach((bands + 1 - odd) / 2, [&](std::size_t index) {
            const std::size_t top = (2 * index + odd) * band;
            HWY_DYNAMIC_DISPATCH(depositSlots)
            (layout_, particles, density_.data(), cells.rowStart(top),
             cells.rowStart(std::min(top + band, rows)));
        });
    joinBorders(density_, layout_, true, [](float border, float& inner) { inner += border; });
}

void cpu::Mesh::convolve(const Workers& workers, bool withSlope) {
    const std::size_t first = layout_.stride + 1;
    fourier_->convolve(workers, kernel_,
                       {&density_[first], &felt_[first], layout_.stride, layout_.planeStride, layout_.planes,
                        couplings_, withSlope});
    joinBorders(felt_, layout_, false, [](glm::vec4& border, const glm::vec4& inner) { border = inner; });
}

void cpu::Mesh::gather(const Workers& workers, const Columns& particles, SumColumns& sums) const {
    workers.forChunks(particles.size(), particlesPerTask, [&](auto... slots) {
        HWY_DYNAMIC_DISPATCH(gatherSlots)(layout_, particles, felt_.data(), sums, slots...);
    });
}

} // namespace manafield
#endif
