// What walls do to one particle. The including side defines WallData, with a `grid`, and tileWord() and boundsAt().

SHARED uint tileWordAt(WallData walls, uvec2 tile) {
    return tileWord(walls, tile.y * walls.grid.tiles.x + tile.x);
}

SHARED uvec2 tileUnder(WallData walls, uvec2 place) {
    return uvec2(cellAlong(place.x, walls.grid.tiles.x), cellAlong(place.y, walls.grid.tiles.y));
}

// At strength 1. The wall's own tiles push as the particle's surroundings would if they filled them. Beyond a thin
// wall there may be nothing to push back, so the wall also holds back what presses toward it, up to what solid rock
// would. Holding back cannot free a particle that has coasted up to the wall, so with inertia it is always the rock.
SHARED vec2 wallPushAt(WallData walls, uvec2 place, vec3 sums, Motion motion) {
    if ((tileWordAt(walls, tileUnder(walls, place)) & (blockedTile | nearWall)) != nearWall)
        return vec2(0.0f);
    uvec2 nodes = walls.grid.nodes;
    uvec2 low = uvec2(cellAlong(place.x, nodes.x), cellAlong(place.y, nodes.y));
    uvec2 high = uvec2(wrapped(low.x + 1u, nodes.x), wrapped(low.y + 1u, nodes.y));
    vec2 along = vec2((place | 1u) * nodes) / stepsPerWorld;
    vec4 top = mix(boundsAt(walls, low.y * nodes.x + low.x), boundsAt(walls, low.y * nodes.x + high.x), along.x);
    vec4 bottom = mix(boundsAt(walls, high.y * nodes.x + low.x), boundsAt(walls, high.y * nodes.x + high.x), along.x);
    float nearness = sums.z - 1.0f - faintNearness;
    if (nearness <= 0.0f)
        return vec2(0.0f);
    if (nearness < walls.grid.sparseUnder)
        nearness = walls.grid.sparseFactor * exp2(walls.grid.sparseExponent * log2(nearness));
    vec4 bounds = mix(top, bottom, along.y) * nearness;
    vec2 own = vec2(bounds.x, bounds.y);
    vec2 rock = vec2(bounds.z, bounds.w);
    return motion.keep > coastingKeep ? rock : min(max(-vec2(sums.x, sums.y), min(own, rock)), max(own, rock));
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

// Moves along a row or a column, whose tiles have the words first, first + stride and so on. Returns the new
// coordinate, and 1 if a wall stopped it. One that starts in a wall goes on until it is out.
SHARED uvec2 slideAlong(WallData walls, uint first, uint stride, uint tiles, uint coordinate, float turns, uint key) {
    uint goal = advanced(coordinate, min(max(turns, -0.49f), 0.49f), 1.0f);
    bool forward = turns > 0.0f;
    uint tile = cellAlong(coordinate, tiles);
    uint last = cellAlong(goal, tiles);
    uint crossings = wrapped(tiles + (forward ? last - tile : tile - last), tiles);
    for (uint i = 0u; i < crossings; ++i) {
        uint next = wrapped(tile + (forward ? 1u : tiles - 1u), tiles);
        if (has(tileWord(walls, first + next * stride) & ~tileWord(walls, first + tile * stride), blockedTile))
            return uvec2(restingCoordinate(tile, tiles, forward, key) | (coordinate & 1u), 1u);
        tile = next;
    }
    return uvec2(goal, 0u);
}

// Moves along x and then along y, tile by tile, and stops before a wall. Such a path slides, and cannot slip through a
// diagonal joint. Each move is in worlds.
SHARED void slide(WallData walls, INOUT(uvec2) place, vec2 turns, INOUT(vec2) velocity, uint key) {
    uvec2 tiles = walls.grid.tiles;
    uvec2 x = slideAlong(walls, cellAlong(place.y, tiles.y) * tiles.x, 1u, tiles.x, place.x, turns.x, key & 0xffffu);
    uvec2 y = slideAlong(walls, cellAlong(x.x, tiles.x), tiles.x, tiles.y, place.y, turns.y, key >> 16u);
    place = uvec2(x.x, y.x);
    velocity = vec2(x.y == 0u ? velocity.x : 0.0f, y.y == 0u ? velocity.y : 0.0f);
}

// As a Direction: the nearest side that is open, or else the tile's own way toward one.
SHARED uint exitOf(WallData walls, uvec2 place, uint word) {
    uvec2 tiles = walls.grid.tiles;
    uvec2 tile = tileUnder(walls, place);
    uvec2 within = (place | 1u) * tiles;
    uint exit = (word / exitStep) & 3u;
    uint nearest = 0xffffffffu;
    for (uint way = 0u; way < 4u; ++way) {
        uvec2 axis = uvec2(1u - (way & 1u), way & 1u);
        uvec2 ahead = tile + axis * (way < 2u ? uvec2(1u) : tiles - 1u);
        uvec2 next = uvec2(wrapped(ahead.x, tiles.x), wrapped(ahead.y, tiles.y));
        uint along = axis.x * within.x + axis.y * within.y;
        uint gap = way < 2u ? ~along : along;
        if (gap < nearest && !has(tileWordAt(walls, next), blockedTile)) {
            nearest = gap;
            exit = way;
        }
    }
    return exit;
}

// A particle in a wall does nothing but make for the nearest open tile, at most half a tile a step.
SHARED void moveAmongWalls(WallData walls, INOUT(uvec2) place, INOUT(vec2) velocity, Motion motion, uint key) {
    uint word = tileWordAt(walls, tileUnder(walls, place));
    if (has(word, blockedTile)) {
        uint exit = exitOf(walls, place, word);
        vec2 quickest = 0.5f / (vec2(walls.grid.tiles) * motion.turnsPerSpeed);
        vec2 direction = (exit & 1u) == 0u ? vec2(1.0f, 0.0f) : vec2(0.0f, 1.0f);
        velocity = direction * min(quickest, motion.maxSpeed) * (!has(word, hasExit) ? 0.0f : exit < 2u ? 1.0f : -1.0f);
    }
    slide(walls, place, velocity * motion.turnsPerSpeed, velocity, key);
}
