// The cell list: particles sorted by row, then by column, so that neighbouring cells of a row are one span.

SHARED uint cellAlong(uint coordinate, uint cells) {
    return highProduct(coordinate | 1u, cells);
}

SHARED uint cellOf(uvec2 place, uvec2 cells) {
    return cellAlong(place.y, cells.y) * cells.x + cellAlong(place.x, cells.x);
}

// For an index under twice the count.
SHARED uint wrapped(uint index, uint count) {
    return index < count ? index : index - count;
}

// The first cell and the number of cells within `steps` of [low, high] on one axis. No cell comes twice.
SHARED uvec2 cellsAround(uint low, uint high, float steps, uint cells) {
    float margin = steps * 1.00001f + 4.0f; // covers rounding
    if (float(high - low) + 2.0f * margin >= stepsPerWorld * (0.9999f - 1.0f / float(cells)))
        return uvec2(0u, cells);
    uint first = cellAlong(low - uint(margin), cells);
    uint last = cellAlong(high + uint(margin), cells);
    return uvec2(first, wrapped(last + cells - first, cells) + 1u);
}

SHARED uvec2 rowsAround(uvec2 low, uvec2 high, float reach, Grid grid) {
    return cellsAround(low.y, high.y, reach / grid.unit.y, grid.cells.y);
}

// The columns of one row that lie within `reach` of the box from low to high.
SHARED uvec2 columnsAround(uvec2 low, uvec2 high, float reach, uint row, Grid grid) {
    uint rowHeight = 0xffffffffu / grid.cells.y;
    uint halfBox = (high.y - low.y) / 2u;
    float betweenCentres = abs(float(int(row * rowHeight + rowHeight / 2u - (low.y + halfBox))));
    float slack = float(grid.cells.y + 1024u); // rowHeight is rounded down, and floats round
    float gap = max(betweenCentres - float(halfBox) - 0.5f * float(rowHeight) - slack, 0.0f) * grid.unit.y;
    float halfChord = sqrt(max(reach * reach * 1.00001f - gap * gap, 0.0f));
    return cellsAround(low.x, high.x, halfChord / grid.unit.x, grid.cells.x);
}

// A small random move that parts particles on one point. It never leaves the tile, and so never enters a wall.
SHARED uvec2 nudged(uvec2 place, uint particleKey, uint stepKey, uvec2 tiles) {
    uint bits = mixBits(particleKey ^ stepKey);
    uvec2 moved = place + 2u * (uvec2(bits, bits >> 16u) % longestStepNudge) - longestStepNudge;
    bool oneHalf = tiles.x == 0u || ((moved ^ place) >> 31u) == uvec2(0u); // else it may have crossed an edge
    return oneHalf && cellOf(moved, tiles) == cellOf(place, tiles) ? moved : place;
}

// A velocity in the signed steps in which a patch sums it.
SHARED uvec2 flowOf(vec2 velocity, float maxSpeed) {
    vec2 steps = velocity * (flowSteps / max(maxSpeed, 1e-20f));
    ivec2 rounded = ivec2(min(max(steps, -flowSteps), flowSteps) + (flowSteps + 0.5f)) - int(flowSteps);
    return uvec2(rounded);
}
