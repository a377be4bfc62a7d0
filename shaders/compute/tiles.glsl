// The buffer of tile words, at the including shader's TILE_BINDING, and lines of sight through it.

layout(std430, binding = TILE_BINDING) readonly restrict buffer Tiles { uint tileWords[]; };

#define Words uint

uint wordAt(Words words, uint index) {
    return AT(tileWords, words + index);
}

#include "shared/sight.glsl"
#include "shared/walls.glsl"

#include "shared/views.glsl"

const Words wallBits = 0u;

bool isBounded() {
    return has(OPTIONS, amongWalls) && constants.walls.bounded != 0u;
}

vec2 stepsBetween(uvec2 from, uvec2 to) {
    return vec2(stepsApart(to.x, from.x, isBounded()), stepsApart(to.y, from.y, isBounded()));
}

// For a tile that counts from `origin`, and may lie past the end of the world: its block, where that begins, and where the
// next one does.
ivec3 blockAround(int tile, uint origin, uint tiles) {
    uint inside = uint(tile + int(origin + 2u * tiles)) % tiles;
    int start = tile - int(inside % tilesPerBlock);
    return ivec3(inside / tilesPerBlock, start, start + int(min(tilesPerBlock, tiles - inside / tilesPerBlock * tilesPerBlock)));
}

// The wall on a line, in tiles, or some of it if that is more than `enough`.
float chordAlong(uvec2 from, vec2 steps, float enough) {
    if (!has(OPTIONS, amongWalls) || constants.walls.solid == 0u)
        return 0.0f;
    uvec2 tiles = constants.walls.tiles;
    uvec2 origin = tileUnder(from, tiles);
    vec2 exact = withinTile(from, tiles);
    vec2 start = clamp(exact, eyeMargin, 1.0f - eyeMargin);
    vec2 along = steps * vec2(tiles) / stepsPerWorld + (exact - start);
    Line line = lineFrom(start.x, start.y, along.x, along.y);
    float size = lengthOf(line);
    float chord = 0.0f;
    // A joint stands out of its block by half a tile, up and to the left.
    int lastRow = int(floor(start.y + max(along.y, 0.0f) + 0.5f));
    for (int y = int(floor(start.y + min(along.y, 0.0f))); y <= lastRow && chord < enough;) {
        ivec3 row = blockAround(y, origin.y, tiles.y);
        y = row.z;
        vec2 across = start.x + along.x * clamp((vec2(row.yz) - vec2(0.5f, 0.0f) - start.y) * line.inverseY, 0.0f, 1.0f);
        int lastColumn = int(floor(max(across.x, across.y) + 0.51f));
        for (int x = int(floor(min(across.x, across.y) - 0.01f)); x <= lastColumn && chord < enough;) {
            ivec3 column = blockAround(x, origin.x, tiles.x);
            x = column.z;
            uint list = wordAt(constants.parts.occluders, uint(row.x) * blocksAlong(tiles.x) + uint(column.x));
            uint count = list == 0u ? 0u : min(wordAt(constants.parts.occluders, list), 2u * tilesPerBlock * tilesPerBlock);
            for (uint i = 1u; i <= count; ++i) {
                uint occluder = wordAt(constants.parts.occluders, list + i);
                chord += size * shareInside(line, endsOf(occluder) + vec2(column.y, row.y).xyxy, has(occluder, jointBit));
            }
        }
    }
    return chord;
}

bool inSight(uvec2 from, uvec2 to) {
    return !has(OPTIONS, amongWalls) || chordAlong(from, stepsBetween(from, to), grazingChord) < grazingChord;
}

// Adds the pair to the sums of the particle at `self`, unless it is beyond `reach`.
SeenSums addIfSeen(SeenSums sums, uvec2 self, uvec2 other, float coupling, PairLaw law, float reach, uint options) {
    vec2 steps = stepsBetween(other, self);
    if (length(steps * constants.grid.unit) > 1.0001f * reach)
        return sums;
    return addSeenPair(sums, steps, clarityAfter(chordAlong(self, -steps, opaqueChord)), coupling, law, options);
}

vec3 viewIn(Words views, uvec2 place, float clear) {
    return viewAt(views, viewWordAt(views, constants.sight.cells, place), constants.sight.cells, place, clear);
}

NodeShares nodeSharesOf(uvec2 place) {
    return nodeSharesAt(constants.walls, wallBits, constants.sight.nodes, 0x80000000u / constants.sight.nodes, place);
}

bool besideWalls(uvec2 place) {
    return viewWordAt(constants.parts.views, constants.sight.cells, place) != awayFromWalls;
}
