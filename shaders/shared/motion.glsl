// From a particle's sums to its next place.

// The pair loops do not skip the particle itself, whose slope counts as 1.
SHARED Real crowdOf(Real slopeSum, Motion motion) {
    return max(motion.crowdPerSlope * (slopeSum - 1.0f), 1.0f);
}

SHARED Real2 driveOf(Real3 sums, Motion motion) {
    return Real2(sums.x, sums.y) * (motion.strength / crowdOf(sums.z, motion));
}

// squared^exponent, with short cuts for the falloffs 1 and 1.5. The caps keep a field finite beside a core of 0;
// max_speed binds long before them.
SHARED Real pullWeight(Real squared, float exponent) {
    if (exponent == -1.0f)
        return 1.0f / max(squared, 1e-18f);
    if (exponent != -1.25f)
        return powerOfTwo(min(exponent * log2(squared), 60.0f), true);
    Real reciprocal = inverseRoot(max(squared, 4e-15f), true);
    return reciprocal * reciprocal * (reciprocal * inverseRoot(reciprocal, true));
}

SHARED Real2 forceFieldAt(Whole x, Whole y, Whole polarity, ForceFieldTerms field, vec2 unit, bool bounded) {
    Real strength = field.accepts == everyPolarity ? Real(field.strength) : zeroUnlessAmong(polarity, field.accepts, field.strength);
    Real2 offset = Real2(stepsApart(field.centre.x, x, bounded) * unit.x, stepsApart(field.centre.y, y, bounded) * unit.y);
    if (field.isStream != 0u) {
        Real along = offset.x * field.direction.x + offset.y * field.direction.y;
        Real across = offset.x * field.direction.y - offset.y * field.direction.x;
        Real beyond = max(abs(along) - field.halfSize.x, abs(across) - field.halfSize.y);
        Real speed = strength - zeroIfNegative(beyond, strength);
        return Real2(speed * field.direction.x, speed * field.direction.y);
    }
    Real squared = max(lengthSquared(offset.x, offset.y), field.coreSquared);
    return offset * (strength * pullWeight(squared, field.exponent));
}

SHARED Real2 nextVelocity(Real2 velocity, Real2 drive, Motion motion) {
    Real2 wanted = velocity * Real(motion.keep) + drive * Real(motion.gain);
    // Dividing by the larger component first keeps the squares from overflowing.
    Real larger = max(max(abs(wanted.x), abs(wanted.y)), 1e-20f);
    Real2 direction = wanted * (1.0f / larger);
    Real speed = larger * sqrt(lengthSquared(direction.x, direction.y));
    return wanted * min(motion.maxSpeed / speed, 1.0f);
}

// Moves by an even number of steps, which keeps the flag in the lowest bit.
SHARED Whole advanced(Whole coordinate, Real speed, float turnsPerSpeed) {
    Real turns = speed * turnsPerSpeed;
    Whole halfSteps = nearestWhole((turns - roundEven(turns)) * (0.5f * stepsPerWorld));
    return coordinate + halfSteps + halfSteps;
}
