#version 430
// Deletes the particles that terrain takes, and moves the rest. Between passes, the sums' push holds the drive so far.
#define WINDOW job.w
#include "compute/step.glsl"

layout(local_size_x = 256) in;
layout(std430, binding = 0) restrict buffer Places { uvec2 places[]; };
layout(std430, binding = 1) restrict buffer Bodies { Body bodies[]; };
layout(std430, binding = 2) restrict buffer AllSums { Sums sums[]; };
layout(std430, binding = 3) readonly restrict buffer Fields { ForceFieldTerms fields[]; };
layout(std430, binding = 4) restrict buffer Results { Totals totals; };
#define TILE_BINDING 5
layout(std430, binding = 6) readonly restrict buffer Overlaps { uint overlaps[]; };

#include "compute/passes.glsl"
#include "compute/tiles.glsl"
#include "shared/reactions.glsl"

uint terrainAt(uvec2 place) {
    uint tile = cellOf(place, constants.terrainTiles);
    uint word = wordAt(constants.parts.terrain, tile / 4u);
    return min((word >> (tile % 4u * 8u)) & 255u, mostTerrains);
}

void main() {
    if (!inSlice())
        return;
    uint slot = item();
    uvec2 place = AT(places, slot);
    if (isDeleted(place))
        return;
    Sums own = AT(sums, slot);
    Body body = AT(bodies, slot);
    uint key = keyOfId(idOfTag(body.tag));
    if (constants.nudgeKey != 0u && AT(overlaps, slot) != 0u)
        place = nudged(place, key, constants.nudgeKey, constants.walls.tiles);

    TerrainTerms terrain = constants.terrains[constants.terrainTiles.x > 0u ? terrainAt(place) : 0u];
    if (withers(terrain, key, constants.chanceKey)) {
        AT(places, slot) = asDeleted(place);
        atomicAdd(totals.withered[polarityOfTag(body.tag)], 1u);
        return;
    }
    Motion motion = constants.motion;
    vec2 drive = pass() > 0u ? own.push : driveOf(vec3(own.push, own.slope), motion);
    uvec2 window = windowOf(0u, constants.forceFields, 0u);
    for (uint i = window.x; i < window.y; ++i) {
        ForceFieldTerms field = AT(fields, i);
        vec2 more = forceFieldAt(place.x, place.y, polarityOfTag(body.tag), field, constants.grid.unit, isBounded());
        if (more != vec2(0.0f) && (field.throughWalls != 0u || inSight(field.centre, place)))
            drive += more;
    }
    if (window.y < constants.forceFields) {
        AT(sums, slot).push = drive;
        return;
    }
    vec2 velocity = nextVelocity(body.velocity, drive * terrain.flow, motion);
    // By the exponents' bits, since a compiler may take it that isnan() is never true.
    if (any(equal(floatBitsToUint(velocity) & 0x7f800000u, uvec2(0x7f800000u))))
        atomicAdd(totals.unsound, 1u);
    if (has(OPTIONS, amongWalls))
        moveAmongWalls(constants.walls, wallBits, place, velocity, motion, key);
    else
        place = uvec2(advanced(place.x, velocity.x, motion.turnsPerSpeed.x), advanced(place.y, velocity.y, motion.turnsPerSpeed.y));
    AT(bodies, slot).velocity = velocity;
    AT(places, slot) = place;
}
