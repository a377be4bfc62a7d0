// What the shared formulas stand on when Real is one float: in the shaders, and in C++ outside the SIMD loops.

SHARED Real toSigned(Whole steps) {
    return float(int(steps));
}

SHARED Whole nearestWhole(Real value) {
    return uint(int(roundEven(value)));
}

SHARED Real inverseRoot(Real value, bool UNUSED(exact)) {
    return inversesqrt(value);
}

SHARED Real powerOfTwo(Real exponent, bool UNUSED(exact)) {
    return exp2(exponent);
}

SHARED Real zeroIfNegative(Real test, Real value) {
    return test < 0.0f ? 0.0f : value;
}

SHARED Real zeroUnlessAmong(Whole polarity, uint polarities, Real value) {
    return has(polarities, 1u << polarity) ? value : 0.0f;
}
