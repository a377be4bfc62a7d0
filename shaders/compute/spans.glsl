// Calls the including shader's visitSpan(begin, end) for the runs of sorted slots that may lie near a place.
// That shader declares `starts`, the first slot of each cell.

void visitSpansNear(uvec2 place, float reach) {
    Grid grid = constants.grid;
    uvec2 rows = rowsAround(place, place, reach, grid);
    for (uint i = 0u; i < rows.y; ++i) {
        uint row = wrapped(rows.x + i, grid.cells.y);
        uvec2 columns = columnsAround(place, place, reach, row, grid);
        // Columns that cross the world's edge take a second turn.
        while (columns.y > 0u) {
            uint inside = min(columns.y, grid.cells.x - columns.x);
            uint first = row * grid.cells.x + columns.x;
            // Clamped, so that a faulty device cannot make a loop endless.
            uint end = min(AT(starts, first + inside), constants.count);
            visitSpan(min(AT(starts, first), end), end);
            columns = uvec2(0u, columns.y - inside);
        }
    }
}
