// How one particle moves among walls. The including side defines Words, a place in a list of words, and wordAt().

// A bit a tile, row by row.
SHARED bool isBlocked(WallGrid grid, Words bits, uvec2 tile) {
    uint index = tile.y * grid.tiles.x + tile.x;
    return grid.solid != 0u && has(wordAt(bits, index / 32u), 1u << (index % 32u));
}

SHARED uvec2 tileUnder(uvec2 place, uvec2 tiles) {
    return uvec2(cellAlong(place.x, tiles.x), cellAlong(place.y, tiles.y));
}

// From 0 to 1 on each axis.
SHARED vec2 withinTile(uvec2 place, uvec2 tiles) {
    return vec2((place | 1u) * tiles) * (1.0f / stepsPerWorld);
}

// The two ends of an occluder, in tiles from the corner of its block. Each byte counts half tiles, from -1/2.
SHARED vec4 endsOf(uint occluder) {
    return vec4(uvec4(occluder, occluder >> 8u, occluder >> 16u, occluder >> 24u) & 63u) * 0.5f - 0.5f;
}

// Just inside the first or the last edge of a tile. The gap depends on the particle's key, which is under 2^16, or all
// that slide into one corner would end on one point.
SHARED uint restingCoordinate(uint tile, uint tiles, bool last, uint key) {
    uint side = 0xffffffffu / tiles;
    uint edge = tile + (last ? 1u : 0u);
    uint boundary = edge * side + edge * (0u - side * tiles) / tiles;
    uint gap = side / wallGapsPerTile - highProduct(side / wallGapsPerTile, key << 15u);
    return (last ? boundary - gap : boundary + gap) & ~1u;
}

// Moves along the row or the column of `start`, as `axis` says. Returns the new coordinate, and 1 if a wall or an edge
// stopped it. One that starts in a wall goes on until it is out.
SHARED uvec2 slideAlong(WallGrid grid, Words bits, uvec2 start, uvec2 axis, uint coordinate, float turns, uint key) {
    uint goal = advanced(coordinate, min(max(turns, -0.49f), 0.49f), 1.0f);
    bool forward = turns > 0.0f;
    uint tiles = axis.x * grid.tiles.x + axis.y * grid.tiles.y;
    uint tile = cellAlong(coordinate, tiles);
    uint last = cellAlong(goal, tiles);
    uint crossings = forward ? last - tile + (goal < coordinate ? tiles : 0u) : tile - last + (goal > coordinate ? tiles : 0u);
    uvec2 line = start * (1u - axis);
    for (uint i = 0u; i < crossings; ++i) {
        uint next = wrapped(tile + (forward ? 1u : tiles - 1u), tiles);
        if ((grid.bounded != 0u && (forward ? next : tile) == 0u) ||
            (isBlocked(grid, bits, line + next * axis) && !isBlocked(grid, bits, line + tile * axis)))
            return uvec2(restingCoordinate(tile, tiles, forward, key) | (coordinate & 1u), 1u);
        tile = next;
    }
    return uvec2(goal, 0u);
}

// Moves along x and then along y, tile by tile, and stops before a wall. Such a path slides, and cannot slip through a
// diagonal joint. Each move is in worlds.
SHARED void slide(WallGrid grid, Words bits, INOUT(uvec2) place, vec2 turns, INOUT(vec2) velocity, uint key) {
    uvec2 x = slideAlong(grid, bits, tileUnder(place, grid.tiles), uvec2(1u, 0u), place.x, turns.x, key & 0xffffu);
    uvec2 y = slideAlong(grid, bits, tileUnder(uvec2(x.x, place.y), grid.tiles), uvec2(0u, 1u), place.y, turns.y, key >> 16u);
    place = uvec2(x.x, y.x);
    velocity = vec2(x.y == 0u ? velocity.x : 0.0f, y.y == 0u ? velocity.y : 0.0f);
}

// The way to the nearest open tile in its row or column, or else toward the refuge.
SHARED ivec2 exitOf(WallGrid grid, Words bits, uvec2 place) {
    ivec2 tiles = ivec2(grid.tiles);
    ivec2 tile = ivec2(tileUnder(place, grid.tiles));
    ivec2 toRefuge = grid.refuge.x == nobody ? ivec2(0) : min(max(ivec2(grid.refuge) - tile, -1), 1);
    ivec2 exit = toRefuge.x != 0 ? ivec2(toRefuge.x, 0) : toRefuge;
    vec2 fromCentre = withinTile(place, grid.tiles) - 0.5f;
    float nearest = float(longestExit);
    for (int way = 0; way < 4; ++way) {
        ivec2 stride = ivec2(1 - (way & 1), way & 1) * (way < 2 ? 1 : -1);
        float gap = 0.5f - float(stride.x) * fromCentre.x - float(stride.y) * fromCentre.y;
        for (ivec2 at = tile + stride; gap < nearest; gap += 1.0f) {
            uvec2 inside = uvec2(at + tiles) % grid.tiles;
            if (grid.bounded != 0u && ivec2(inside) != at)
                break;
            if (!isBlocked(grid, bits, inside)) {
                nearest = gap;
                exit = stride;
            }
            at = ivec2(inside) + stride;
        }
    }
    return exit;
}

// A particle in a wall does nothing but make for an open tile, at most half a tile a step.
SHARED void moveAmongWalls(WallGrid grid, Words bits, INOUT(uvec2) place, INOUT(vec2) velocity, Motion motion, uint key) {
    if (isBlocked(grid, bits, tileUnder(place, grid.tiles)))
        velocity = vec2(exitOf(grid, bits, place)) * min(0.5f / (vec2(grid.tiles) * motion.turnsPerSpeed), motion.maxSpeed);
    slide(grid, bits, place, velocity * motion.turnsPerSpeed, velocity, key);
}
