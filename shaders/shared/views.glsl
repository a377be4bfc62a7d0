// The push of what a particle cannot see. A view is the mean direction of the force-weighted area that is in sight of a
// point, and that area's share of the open plane's. engines/common/wall_views.hpp lays out the words.

SHARED uint blocksAlong(uint tiles) {
    return (tiles + tilesPerBlock - 1u) / tilesPerBlock;
}

SHARED uint blockOf(uvec2 tile, uvec2 tiles) {
    return tile.y / tilesPerBlock * blocksAlong(tiles.x) + tile.x / tilesPerBlock;
}

SHARED uint indexInBlock(uvec2 tile) {
    return tile.y % tilesPerBlock * tilesPerBlock + tile.x % tilesPerBlock;
}

SHARED uint viewWordAt(Words views, uvec2 cells, uvec2 place) {
    uvec2 cell = tileUnder(place, cells);
    uint block = wordAt(views, blockOf(cell, cells));
    return block <= awayFromWalls ? block : wordAt(views, block + indexInBlock(cell));
}

SHARED vec3 vec3At(Words words, uint index) {
    return uintBitsToFloat(uvec3(wordAt(words, index), wordAt(words, index + 1u), wordAt(words, index + 2u)));
}

// Of the points 0, 1/2 and 1.
SHARED vec3 parabolaWeights(float t) {
    return vec3((1.0f - t) * (1.0f - 2.0f * t), 4.0f * t * (1.0f - t), t * (2.0f * t - 1.0f));
}

// From the word of the place's cell. `clear` is the share of a view with no wall in it. Inside a wall, the share is -1.
SHARED vec3 viewAt(Words views, uint word, uvec2 cells, uvec2 place, float clear) {
    if (word <= buriedView)
        return vec3(0.0f, 0.0f, word == buriedView ? -1.0f : clear);
    uint parts = word % 16u;
    vec2 at = withinTile(place, cells) * float(parts);
    uvec2 part = min(uvec2(at), parts - 1u);
    vec3 across = parabolaWeights(at.x - float(part.x));
    vec3 down = parabolaWeights(at.y - float(part.y));
    uint row = 3u * (2u * parts + 1u);
    uint first = word / 16u + 2u * part.y * row + 6u * part.x;
    vec3 view = vec3(0.0f);
    for (uint y = 0u; y < 3u; ++y, first += row)
        view += (y == 0u ? down.x : y == 1u ? down.y : down.z) *
                (across.x * vec3At(views, first) + across.y * vec3At(views, first + 3u) + across.z * vec3At(views, first + 6u));
    return view;
}

SHARED float hiddenLoadOf(float load, vec3 view) {
    return abs(load) * min(max(1.0f - view.z, 0.0f), 1.0f);
}

// The push with that of the hidden part, and the sum of slopes that gives the crowd. docs/walls.md has the rule.
SHARED vec3 sealedSums(SeenSums seen, vec3 view, float drag, Motion motion) {
    if (view.z == -1.0f)
        return vec3(0.0f, 0.0f, 1.0f);
    float root = sqrt(max(seen.load, 0.0f));
    float pressure = root * root + 0.8f * root / (root + 0.5f);
    vec2 push = vec2(seen.x, seen.y) + vec2(view.x, view.y) * (pressure / max(view.z, 0.01f));
    float share = min(max(view.z, 0.1f), 1.0f);
    float crowd = max(motion.crowdPerSlope * (seen.slope - 1.0f) / share, 1.0f) * (1.0f + drag * max(0.7f - share, 0.0f));
    return vec3(push, motion.crowdPerSlope > 1e-30f ? 1.0f + crowd / motion.crowdPerSlope : 1.0f);
}

// What a plane's push, slope and load come to for a particle with this coupling.
SHARED vec4 coupledSums(vec4 sums, float coupling) {
    return sums * vec4(coupling, coupling, abs(coupling), coupling);
}

// The four nodes around a place, and its weight on each.
struct NodeShares {
    uvec2 low;
    uvec2 high;
    vec4 weights; // of the corners, row by row
};

// Mirrors four corners from left to right, or from top to bottom.
SHARED vec4 flipped(vec4 corners, bool across, bool down) {
    vec4 turned = across ? vec4(corners.y, corners.x, corners.w, corners.z) : corners;
    return down ? vec4(turned.z, turned.w, turned.x, turned.y) : turned;
}

// Nodes lie at the centres of cells that divide the tiles. One that a wall or an edge cuts off gets no weight.
SHARED NodeShares nodeSharesAt(WallGrid grid, Words bits, uvec2 nodes, uvec2 halfCell, uvec2 place) {
    NodeShares shares;
    shares.low = tileUnder(place - halfCell, nodes);
    shares.high = uvec2(wrapped(shares.low.x + 1u, nodes.x), wrapped(shares.low.y + 1u, nodes.y));
    vec2 along = withinTile(place - halfCell, nodes);
    shares.weights = vec4(1.0f - along.x, along.x, 1.0f - along.x, along.x) * vec4(1.0f - along.y, 1.0f - along.y, along.y, along.y);

    uvec2 first = tileUnder(place - halfCell, grid.tiles);
    uvec2 last = tileUnder(place + halfCell, grid.tiles);
    vec4 closed = vec4(isBlocked(grid, bits, first), isBlocked(grid, bits, uvec2(last.x, first.y)),
                       isBlocked(grid, bits, uvec2(first.x, last.y)), isBlocked(grid, bits, last));
    vec2 edge = vec2(grid.bounded != 0u && shares.high.x == 0u, grid.bounded != 0u && shares.high.y == 0u);
    if (closed.x + closed.y + closed.z + closed.w + edge.x + edge.y == 0.0f)
        return shares;
    uvec2 own = tileUnder(place, nodes);
    vec4 open = flipped(1.0f - closed, own.x != shares.low.x, own.y != shares.low.y); // its own node comes first
    open *= open.x * vec4(1.0f, 1.0f - edge.x, 1.0f - edge.y, (1.0f - edge.x) * (1.0f - edge.y) * max(open.y, open.z));
    shares.weights *= flipped(open, own.x != shares.low.x, own.y != shares.low.y);
    shares.weights /= max(shares.weights.x + shares.weights.y + shares.weights.z + shares.weights.w, 0.1f);
    return shares;
}
