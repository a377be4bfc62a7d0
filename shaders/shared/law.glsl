// The force between two particles, over Real and Whole: one number in GLSL, a SIMD vector in the cpu engine.

// Each law of src/core/laws names one of these.
const uint exponentialFormula = 0u;
const uint powerFormula = 1u;
const uint inverseSquareFormula = 2u; // the power law with exponent 2, which needs no logarithm
const uint tentFormula = 3u;

const float onePoint = 1e-20f; // a squared distance under this is 0

// f / r and the slope, both scaled so that f and the slope are 1 at their highest. `squared` is r^2, and is never 0.
// A Real cannot be branched on: use min, max and zeroIfNegative. scalar.glsl has the other functions on it.
SHARED Real2 lawAt(Real squared, PairLaw law, uint options) {
    uint formula = options / formulaUnit;
    bool exact = has(options, fullPrecision);
    Real reciprocal = inverseRoot(squared, exact);
    if (formula == tentFormula)
        return Real2(max(min(law.tent.x - law.tent.y * reciprocal, law.tent.z * reciprocal - law.tent.x), 0.0f),
                     zeroIfNegative(min(squared - law.edges.x, law.edges.y - squared), 1.0f));
    if (formula == powerFormula || formula == inverseSquareFormula) {
        Real ratio = min(law.range * reciprocal, 1.0f);
        Real force = formula == powerFormula ? powerOfTwo(law.falloff * log2(ratio), exact) : ratio * ratio;
        return Real2(force * reciprocal, force * ratio);
    }
    Real force = powerOfTwo(law.decay * squared * reciprocal, exact);
    return Real2(force * reciprocal, force);
}

// What the mesh can put in place of lawAt inside the cutoff: a polynomial in depth = 1 - (r / cutoff)^2.
SHARED Real2 smoothLawAt(Real depth, PairLaw law) {
    return Real2(law.forceTerms.x + depth * (law.forceTerms.y + depth * law.forceTerms.z),
                 law.slopeTerms.x + depth * law.slopeTerms.y);
}

// Close to lawAt - smoothLawAt, in two thirds of the operations. The mesh supplies exactly what it leaves over.
SHARED Real2 fittedNearAt(Real squared, PairLaw law, uint options) {
    Real reciprocal = inverseRoot(squared, has(options, fullPrecision));
    Real t = max(1.0f - squared * law.inverseCutoff * reciprocal, 0.0f);
    Real tSquared = t * t;
    Real cubic = (law.forceTerms.x + t * law.forceTerms.y) + tSquared * (law.forceTerms.z + t * law.forceTerms.w);
    Real tCubed = tSquared * t;
    return Real2(tCubed * reciprocal * cubic, tCubed * (law.slopeTerms.x + t * law.slopeTerms.y));
}

// The share of lawAt that is summed pair by pair.
SHARED Real2 pairedLawAt(Real squared, PairLaw law, uint options) {
    if (has(options, fittedNearPart))
        return fittedNearAt(squared, law, options);
    Real2 term = lawAt(squared, law, options);
    if (!has(options, withCutoff) || options / formulaUnit == tentFormula) // a tent ends by itself
        return term;
    Real depth = 1.0f - squared * (law.inverseCutoff * law.inverseCutoff);
    if (has(options, lessSmoothPart))
        term = term - smoothLawAt(depth, law);
    return Real2(zeroIfNegative(depth, term.x), zeroIfNegative(depth, term.y));
}

// f / r and the slope of the core.
SHARED Real2 coreAt(Real squared, PairLaw law, uint options) {
    Real reciprocal = inverseRoot(squared, has(options, fullPrecision));
    return Real2(max(law.core.x * reciprocal - law.core.y, 0.0f),
                 zeroIfNegative(min(squared - onePoint, law.edges.z - squared), law.core.z));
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

// a - b in steps: the shortest way, or in a bounded world the only one.
SHARED Real stepsApart(Whole a, Whole b, bool bounded) {
    return bounded ? 2.0f * toSigned((a >> 1u) - (b >> 1u)) : toSigned(a - b);
}

// f / r and the slope of one pair, with its coupling and the core.
SHARED Real2 pairTermAt(Real squared, Real coupling, PairLaw law, uint options) {
    Real2 term = pairedLawAt(squared, law, options);
    if (has(options, coupled))
        term = Real2(term.x * coupling, term.y * abs(coupling));
    return has(options, withCore) ? term + coreAt(squared, law, options) : term;
}

// Adds the push and the slope from the other place to the sums of the particle at x, y.
SHARED Real3 addPair(Real3 sums, Whole x, Whole y, Whole otherX, Whole otherY, Real coupling, PairLaw law, uint options) {
    Real dx = toSigned(x - otherX);
    Real stepsY = toSigned(y - otherY);
    Real dy = stepsY * law.aspect;
    Real2 term = pairTermAt(lengthSquared(dx, dy), coupling, law, options);
    if (has(options, withFade)) {
        dx = dx * fade(dx);
        dy = dy * fade(stepsY);
    }
    return Real3(sums.x + term.x * dx, sums.y + term.x * dy, has(options, withoutSlope) ? sums.z : sums.z + term.y);
}
