// Lines of sight among walls, over Real. Lengths are in tiles.

struct Line {
    Real x, y; // its start
    Real dx, dy;
    Real inverseX, inverseY;
};

SHARED Line lineFrom(Real x, Real y, Real dx, Real dy) {
    Line line;
    line.x = x;
    line.y = y;
    line.dx = dx;
    line.dy = dy;
    line.inverseX = 1.0f / (dx + 1e-20f);
    line.inverseY = 1.0f / (dy + 1e-20f);
    return line;
}

// Where a line enters an occluder and leaves it, as shares of its length. Both are equal if it misses. An occluder is a
// box of wall tiles, or a joint between the centres of two that touch at a corner. A joint is thin, and yet opaque.
SHARED Real2 stretchInside(Line line, vec4 ends, bool joint) {
    Real2 first = Real2(ends.x - line.x, ends.y - line.y);
    Real2 last = Real2(ends.z - line.x, ends.w - line.y);
    if (joint) {
        Real before = first.y * (ends.z - ends.x) - first.x * (ends.w - ends.y);
        Real across = line.dy * (ends.z - ends.x) - line.dx * (ends.w - ends.y);
        Real sides = (first.x * line.dy - first.y * line.dx) * (last.x * line.dy - last.y * line.dx);
        Real missed = zeroIfNegative(max(sides, before * (before - across)), 1.0f);
        Real at = min(abs(before) / max(abs(across), 1e-20f), 1.0f);
        return Real2(at, at + (1.0f - missed) * 1e9f);
    }
    first = Real2(first.x * line.inverseX, first.y * line.inverseY);
    last = Real2(last.x * line.inverseX, last.y * line.inverseY);
    Real enters = max(max(min(first.x, last.x), min(first.y, last.y)), 0.0f);
    return Real2(enters, max(min(min(max(first.x, last.x), max(first.y, last.y)), 1.0f), enters));
}

// An occluder that the line ends in counts many times over, so that nothing in a wall is seen.
SHARED Real shareInside(Line line, vec4 ends, bool joint) {
    Real2 stretch = stretchInside(line, ends, joint);
    return (stretch.y - stretch.x) * (1.0f + zeroIfNegative(stretch.y - 1.0f, buriedWeight));
}

SHARED Real lengthOf(Line line) {
    return sqrt(lengthSquared(line.dx, line.dy));
}

// The share of a push that is left after this much wall. A sharp shadow would keep the particles at its rim moving.
SHARED Real clarityAfter(Real chord) {
    return max(1.0f - chord * (1.0f / opaqueChord), 0.0f);
}

// The sums of a particle beside walls. Its load is the sum of the forces on it, whatever their directions.
struct SeenSums {
    Real x, y;
    Real slope;
    Real load;
};

SHARED SeenSums noSums() {
    SeenSums sums;
    sums.x = sums.y = sums.slope = sums.load = 0.0f;
    return sums;
}

// `steps` is the offset from the other particle.
SHARED SeenSums addSeenPair(SeenSums sums, Real2 steps, Real clarity, Real coupling, PairLaw law, uint options) {
    Real2 offset = Real2(steps.x, steps.y * law.aspect);
    Real squared = lengthSquared(offset.x, offset.y);
    Real2 term = pairTermAt(squared, coupling, law, options) * clarity;
    if (has(options, withFade))
        offset = Real2(offset.x * fade(steps.x), offset.y * fade(steps.y));
    sums.x = sums.x + term.x * offset.x;
    sums.y = sums.y + term.x * offset.y;
    sums.slope = sums.slope + term.y;
    Real span = (squared - 1e-30f) * inverseRoot(squared, has(options, fullPrecision)); // 0 for the particle itself
    sums.load = sums.load + term.x * span;
    return sums;
}
