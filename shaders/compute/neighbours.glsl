// Calls the including shader's visit(slot) for this pass's share of the sorted slots near a place.
// That shader declares `starts`, the first slot of each cell.

void visitNeighbours(uvec2 place, float reach) {
    Grid grid = constants.grid;
    uvec2 rows = rowsAround(place, place, reach, grid);
    uint candidates = 0u;
    for (uint i = 0u; i < rows.y; ++i) {
        uint row = wrapped(rows.x + i, grid.cells.y);
        uvec2 columns = columnsAround(place, place, reach, row, grid);
        // Columns that cross the world's edge take a second turn.
        while (columns.y > 0u) {
            uint inside = min(columns.y, grid.cells.x - columns.x);
            uint begin = AT(starts, row * grid.cells.x + columns.x);
            uint end = AT(starts, row * grid.cells.x + columns.x + inside);
            uvec2 window = windowOf(begin, end, candidates);
            for (uint slot = window.x; slot < window.y; ++slot)
                visit(slot);
            candidates += end - begin;
            columns = uvec2(0u, columns.y - inside);
        }
    }
    reportCandidates(candidates);
}
