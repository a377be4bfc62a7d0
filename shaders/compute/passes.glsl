// For stages whose loops have no natural bound. Each dispatch takes one slice of the items and one window of each
// item's candidates. If the passes were too few, the engine learns it from mostCandidates and repeats the step.
// The including shader declares `totals`, and may define a shorter WINDOW.

#ifndef WINDOW
#define WINDOW candidatesPerPass
#endif

layout(location = 0) uniform uvec4 job; // the slice's first item and its end; the pass; an argument

uint item() {
    return job.x + invocationIndex();
}

bool inSlice() {
    return item() < job.y;
}

uint pass() {
    return job.z;
}

// The part of [begin, end) in this pass's window, given how many candidates came before it.
uvec2 windowOf(uint begin, uint end, uint before) {
    uvec2 window = uvec2(pass(), pass() + 1u) * WINDOW;
    return begin + min(max(window, before) - before, end - begin);
}

void reportCandidates(uint candidates) {
    if (candidates > candidatesPerPass / 2u && candidates > totals.mostCandidates)
        atomicMax(totals.mostCandidates, candidates);
}
