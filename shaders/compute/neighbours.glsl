// Calls the including shader's visit(slot) for this pass's share of the sorted slots near a place.

uint candidatesSoFar = 0u;

void visitSpan(uint begin, uint end) {
    uvec2 window = windowOf(begin, end, candidatesSoFar);
    for (uint slot = window.x; slot < window.y; ++slot)
        visit(slot);
    candidatesSoFar += end - begin;
}

#include "compute/spans.glsl"

void visitNeighbours(uvec2 place, float reach) {
    visitSpansNear(place, reach);
    reportCandidates(candidatesSoFar);
}
