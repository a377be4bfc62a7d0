#pragma once

#include "core/torus.hpp"
#include "engines/cpu/columns.hpp"
#include "platform/workers.hpp"

#include <span>

namespace manafield::cpu {

/// Slots from `begin` up to `end`.
struct Span {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
};

/// Neighbouring slots that share a SIMD vector, and their bounding box.
struct Block {
    std::size_t slot = 0;
    std::size_t size = 0;
    Place low{0};
    Place high{0};
    std::size_t firstSpan = 0;
    std::size_t spans = 1;
};

/// For searches outside a step: about four particles a cell.
inline shared::Grid searchGrid(const Torus& world, std::size_t count) {
    const auto particles = static_cast<double>(count + 1);
    return {glm::clamp(world.size() / (2 * std::sqrt(world.area() / particles)), 1.0, particles), world.unit()};
}

class CellList {
public:
    /// A stable counting sort by cell, which drops deleted particles. Its result is unique, whatever the
    /// threads.
    void sort(const Workers& workers, const shared::Grid& grid, const Columns& from, Columns& to,
              bool withVelocities);

    const shared::Grid& grid() const { return grid_; }
    std::uint32_t size() const { return rowStart(grid_.cells.y); }
    std::uint32_t rowStart(std::size_t row) const { return starts_[row * grid_.cells.x]; }
    std::uint64_t closePairs() const;

    /// Calls visit(Span) for the sorted slots that may lie within `reach` of the box from low to high.
    template <class Visit>
    void forSpansNear(Place low, Place high, float reach, Visit visit) const {
        const shared::Grid grid = grid_;
        const glm::uvec2 rows = shared::rowsAround(low, high, reach, grid);
        for (std::uint32_t i = 0; i < rows.y; ++i) {
            const std::uint32_t row = shared::wrapped(rows.x + i, grid.cells.y);
            const glm::uvec2 columns = shared::columnsAround(low, high, reach, row, grid);
            const std::uint32_t* starts = &starts_[std::size_t{row} * grid.cells.x];
            const std::uint32_t end = columns.x + columns.y;
            visit(Span{starts[columns.x], starts[std::min(end, grid.cells.x)]});
            if (end > grid.cells.x)
                visit(Span{starts[0], starts[end - grid.cells.x]});
        }
    }

    /// The same spans as one list, with each block's share of it noted in the block.
    std::vector<Span> spansNear(std::span<Block> blocks, float reach) const;

private:
    void groupByRow(const Workers& workers, const Columns& from);
    void sortRow(std::size_t row, const Columns& from, Columns& to, bool withVelocities);

    shared::Grid grid_{{1, 1}, {1, 1}};
    /// The first slot of each cell, and then the count.
    std::vector<std::uint32_t> starts_{0, 0};
    std::vector<std::uint32_t> rowStarts_;
    std::vector<std::uint32_t> byRow_;
    std::vector<std::uint32_t> rowCursors_;
};

} // namespace manafield::cpu
