#include "engines/cpu/cell_list.hpp"

#include <numeric>
#include <utility>

namespace manafield::cpu {

namespace {

constexpr std::size_t particlesPerTask = 2048;

} // namespace

void CellList::sort(const Workers& workers, const shared::Grid& grid, const Columns& from, Columns& to,
                    bool withVelocities) {
    grid_ = grid;
    groupByRow(workers, from);
    to.resize(rowStarts_.back());
    starts_.resize(std::size_t{grid.cells.x} * grid.cells.y + 1);
    starts_.back() = rowStarts_.back();
    const std::size_t rowsPerTask = 1 + particlesPerTask * grid.cells.y / (to.size() + 1);
    workers.forChunks(grid.cells.y, rowsPerTask, [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = begin; row < end; ++row)
            sortRow(row, from, to, withVelocities);
    });
}

void CellList::groupByRow(const Workers& workers, const Columns& from) {
    const std::uint32_t rows = grid_.cells.y;
    const std::size_t chunk = std::max(2 * particlesPerTask, from.size() / workers.threads() + 1);
    const std::size_t chunks = from.size() / chunk + 1;
    const std::size_t stride = rows + spareLanes; // keeps the threads off each other's cache lines
    rowCursors_.assign(chunks * stride, 0);
    byRow_.resize(from.size());

    const auto walk = [&](auto place) {
        workers.forChunks(from.size(), chunk, [&, rows](std::size_t begin, std::size_t end) {
            std::uint32_t* cursors = &rowCursors_[begin / chunk * stride];
            const std::uint32_t* y = from.y.data();
            for (std::size_t slot = begin; slot < end; ++slot)
                if (!shared::isDeleted({0, y[slot]}))
                    place(cursors[shared::cellAlong(y[slot], rows)]++, slot);
        });
    };
    walk([](std::uint32_t, std::size_t) {});
    rowStarts_.resize(rows + 1);
    std::uint32_t total = 0;
    for (std::size_t row = 0; row < rows; ++row) {
        rowStarts_[row] = total;
        for (std::size_t i = 0; i < chunks; ++i)
            total += std::exchange(rowCursors_[i * stride + row], total);
    }
    rowStarts_.back() = total;
    walk([order = byRow_.data()](std::uint32_t at, std::size_t slot) {
        order[at] = static_cast<std::uint32_t>(slot);
    });
}

void CellList::sortRow(std::size_t row, const Columns& from, Columns& to, bool withVelocities) {
    const std::uint32_t columns = grid_.cells.x;
    std::uint32_t* cursors = &starts_[row * columns];
    const std::uint32_t* first = byRow_.data() + rowStarts_[row];
    const std::uint32_t* last = byRow_.data() + rowStarts_[row + 1];
    const std::uint32_t* x = from.x.data();

    std::fill_n(cursors, columns, 0);
    for (const std::uint32_t* slot = first; slot != last; ++slot)
        ++cursors[shared::cellAlong(x[*slot], columns)];
    std::inclusive_scan(cursors, cursors + columns, cursors, std::plus(), rowStarts_[row]);
    // Filling each cell from its end leaves its cursor on its start.
    while (last != first) {
        const std::uint32_t slot = *--last;
        const std::uint32_t at = --cursors[shared::cellAlong(x[slot], columns)];
        to.x[at] = x[slot];
        to.y[at] = from.y[slot];
        to.polarity[at] = from.polarity[slot];
        to.id[at] = from.id[slot];
        if (withVelocities) {
            to.vx[at] = from.vx[slot];
            to.vy[at] = from.vy[slot];
        }
    }
}

std::uint64_t CellList::closePairs() const {
    const std::size_t cells = starts_.size() - 1;
    std::uint64_t pairs = 0;
    for (std::size_t cell = 0; cell < cells; cell += shared::cellsPerRun) {
        const std::uint64_t count = starts_[std::min(cell + shared::cellsPerRun, cells)] - starts_[cell];
        pairs += count * (count - 1);
    }
    return pairs;
}

std::vector<Span> CellList::spansNear(std::span<Block> blocks, float reach) const {
    std::vector<Span> spans;
    spans.reserve(4 * blocks.size());
    for (Block& block : blocks) {
        block.firstSpan = spans.size();
        forSpansNear(block.low, block.high, reach, [&](Span span) { spans.push_back(span); });
        block.spans = spans.size() - block.firstSpan;
    }
    return spans;
}

} // namespace manafield::cpu
