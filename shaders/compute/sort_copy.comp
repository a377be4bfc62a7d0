#version 430
// Copies each particle to its sorted slot. Ranking a cell by old slot undoes the chance order of the atomics, so the
// sort is stable, and every later sum has the same order on every run.
#include "compute/step.glsl"

layout(local_size_x = 256) in;
layout(std430, binding = 0) readonly restrict buffer Places { uvec2 places[]; };
layout(std430, binding = 1) readonly restrict buffer Bodies { Body bodies[]; };
layout(std430, binding = 2) readonly restrict buffer Starts { uint starts[]; };
layout(std430, binding = 3) restrict buffer Order { uint order[]; }; // and after it, the ranks so far
layout(std430, binding = 4) writeonly restrict buffer Polarities { uint polarities[]; };
layout(std430, binding = 5) writeonly restrict buffer SortedPlaces { uvec2 sortedPlaces[]; };
layout(std430, binding = 6) writeonly restrict buffer SortedBodies { Body sortedBodies[]; };
layout(std430, binding = 7) restrict buffer Results { Totals totals; };

#include "compute/passes.glsl"

void main() {
    if (!inSlice())
        return;
    uint slot = AT(order, item());
    uvec2 place = AT(places, slot);
    uint cell = cellOf(place, constants.grid.cells);
    uint end = min(AT(starts, cell + 1u), constants.count);
    uint begin = min(AT(starts, cell), end);
    reportCandidates(end - begin);

    uint rank = pass() == 0u ? 0u : AT(order, constants.count + item());
    uvec2 window = windowOf(begin, end, 0u);
    for (uint other = window.x; other < window.y; ++other)
        rank += AT(order, other) < slot ? 1u : 0u;

    if (pass() + 1u < constants.passes) {
        AT(order, constants.count + item()) = rank;
    } else {
        AT(sortedPlaces, begin + rank) = place;
        Body body = AT(bodies, slot);
        AT(sortedBodies, begin + rank) = body;
        AT(polarities, begin + rank) = polarityOfTag(body.tag);
    }
}
