// The push between two particles, over Real and Whole: one number in GLSL, a SIMD vector in the cpu engine.

// f / r and the slope, both scaled so that f and the slope are 1 at r = 0.
SHARED Real2 lawAt(Real squared, PairLaw law, uint options) {
    bool exact = has(options, fullPrecision);
    Real reciprocal = inverseRoot(squared, exact);
    if (has(options, powerLaw)) {
        Real ratio = min(law.range * reciprocal, 1.0f);
        Real push = has(options, squareFalloff) ? ratio * ratio : powerOfTwo(law.falloff * log2(ratio), exact);
        return Real2(push * reciprocal, push * ratio);
    }
    Real push = powerOfTwo(law.decay * squared * reciprocal, exact);
    return Real2(push * reciprocal, push);
}

// 1 at r = 0, and 0 at the cutoff.
SHARED Real depthInCutoff(Real squared, PairLaw law) {
    return 1.0f - squared * law.inverseCutoffSquared;
}

// What the mesh puts in place of lawAt inside the cutoff.
SHARED Real2 smoothLawAt(Real depth, PairLaw law) {
    return Real2(law.smoothPush.x + depth * (law.smoothPush.y + depth * law.smoothPush.z),
                 law.smoothSlope.x + depth * law.smoothSlope.y);
}

// 1 up to 0.45 of the world, and 0 at half of it.
SHARED Real fade(Real steps) {
    Real t = min(10.0f - abs(steps) * (20.0f / stepsPerWorld), 1.0f);
    return t * t * (3.0f - 2.0f * t);
}

// The tiny term keeps 1 / r finite, so that a pair at r = 0 adds 0 to the push.
SHARED Real lengthSquared(Real dx, Real dy) {
    return dy * dy + (dx * dx + 1e-30f);
}

// Adds the push and the slope from `other` to the sums of the particles at x, y.
SHARED Real3 addPair(Real3 sums, Whole x, Whole y, uvec2 other, PairLaw law, uint options) {
    Real dx = has(options, bothPolarities) ? toSigned((x | 1u) - (other.x | 1u)) : toSigned(x - other.x);
    Real stepsY = toSigned(y - other.y);
    Real dy = stepsY * law.aspect;
    Real squared = lengthSquared(dx, dy);
    Real2 term = lawAt(squared, law, options);
    if (has(options, withCutoff)) {
        Real depth = depthInCutoff(squared, law);
        if (has(options, lessSmoothPart))
            term = term - smoothLawAt(depth, law);
        term = Real2(zeroIfNegative(depth, term.x), zeroIfNegative(depth, term.y));
    }
    if (has(options, bothPolarities)) {
        Real coupling = chooseIfOdd(x ^ other.x, -law.attraction, 1.0f);
        term = Real2(term.x * coupling, term.y * abs(coupling));
    }
    if (has(options, withFade)) {
        dx = dx * fade(dx);
        dy = dy * fade(stepsY);
    }
    return Real3(sums.x + term.x * dx, sums.y + term.x * dy, sums.z + term.y);
}
