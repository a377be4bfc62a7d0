#pragma once

#include "core/particle.hpp"

#include <span>
#include <vector>

namespace manafield::cpu {

/// Every column has this many spare entries at its end, so that the last SIMD vector may run over.
inline constexpr std::size_t spareLanes = shared::kernelBlock;

/// The particles, one column per component. Deleted ones stay until the next sort.
class Columns {
public:
    std::vector<std::uint32_t> x, y, polarity;
    std::vector<float> vx, vy;
    std::vector<std::uint64_t> id;

    Columns() { resize(0); }

    std::size_t size() const { return size_; }
    Place placeAt(std::size_t slot) const { return {x[slot], y[slot]}; }
    Polarity polarityAt(std::size_t slot) const { return static_cast<Polarity>(polarity[slot]); }
    Particle at(std::size_t slot) const {
        return {placeAt(slot), {vx[slot], vy[slot]}, id[slot], polarityAt(slot)};
    }
    void remove(std::size_t slot) { y[slot] = shared::asDeleted(placeAt(slot)).y; }

    void resize(std::size_t size) {
        const auto grow = [&](auto&... columns) {
            (columns.resize(std::max(columns.size(), size + spareLanes)), ...);
        };
        grow(x, y, polarity, vx, vy, id);
        size_ = size;
    }

    void append(std::span<const Particle> particles) {
        std::size_t slot = size_;
        resize(slot + particles.size());
        for (const Particle& particle : particles) {
            x[slot] = particle.place.x;
            y[slot] = particle.place.y;
            polarity[slot] = indexOf(particle.polarity);
            vx[slot] = particle.velocity.x;
            vy[slot] = particle.velocity.y;
            id[slot++] = particle.id;
        }
    }

private:
    std::size_t size_ = 0;
};

/// Each particle's push at strength 1, and its sum of slopes.
struct SumColumns {
    std::vector<float> x, y, slope;
    /// That of the terrain under it. Empty if there is no terrain.
    std::vector<float> flow;

    void resize(std::size_t size) {
        for (auto* column : {&x, &y, &slope})
            column->resize(size + spareLanes);
    }
};

} // namespace manafield::cpu
