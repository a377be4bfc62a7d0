// The mesh solver's arithmetic. Nodes sit at the centres of the mesh's cells, and a Real2 is a complex number.

// The quadratic B-spline at a distance in node spacings.
SHARED Real spline(Real gap) {
    Real outer = max(1.5f - abs(gap), 0.0f);
    Real inner = max(0.5f - abs(gap), 0.0f);
    return 0.5f * outer * outer - 1.5f * inner * inner;
}

// The weights of the nodes before, in and after the cell that holds a coordinate.
SHARED Real3 splineWeights(Whole coordinate, uint nodes) {
    Real gap = toSigned((coordinate | 1u) * nodes + 0x80000000u) * (1.0f / stepsPerWorld);
    return Real3(spline(gap + 1.0f), spline(gap), spline(gap - 1.0f));
}

SHARED Real2 complexProduct(Real2 a, Real2 b) {
    return Real2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

// Swapping the parts before and after a forward transform makes it the inverse one.
SHARED Real2 swapped(Real2 a) {
    return Real2(a.y, a.x);
}

// Line lengths are 2^a 3^b 5^c.
SHARED uint radixOf(uint remaining) {
    return remaining % 4u == 0u ? 4u : remaining % 2u == 0u ? 2u : remaining % 3u == 0u ? 3u : 5u;
}

// The discrete Fourier transform of the first `radix` values.
SHARED void butterfly(uint radix, INOUT(Real2) a, INOUT(Real2) b, INOUT(Real2) c, INOUT(Real2) d, INOUT(Real2) e) {
    if (radix == 2u) {
        Real2 difference = a - b;
        a = a + b;
        b = difference;
    } else if (radix == 3u) {
        Real2 middle = a - (b + c) * Real(0.5f);
        Real2 turned = Real2(b.y - c.y, c.x - b.x) * Real(0.8660254038f);
        a = a + (b + c);
        b = middle + turned;
        c = middle - turned;
    } else if (radix == 5u) {
        Real2 nearSum = b + e;
        Real2 farSum = c + d;
        Real2 nearGap = Real2(b.y - e.y, e.x - b.x);
        Real2 farGap = Real2(c.y - d.y, d.x - c.x);
        Real2 once = a + nearSum * Real(0.3090169944f) - farSum * Real(0.8090169944f); // cosines of fifths of a turn
        Real2 twice = a + farSum * Real(0.3090169944f) - nearSum * Real(0.8090169944f);
        Real2 onceTurned = nearGap * Real(0.9510565163f) + farGap * Real(0.5877852523f); // and their sines
        Real2 twiceTurned = nearGap * Real(0.5877852523f) - farGap * Real(0.9510565163f);
        a = a + (nearSum + farSum);
        b = once + onceTurned;
        c = twice + twiceTurned;
        d = twice - twiceTurned;
        e = once - onceTurned;
    } else {
        Real2 evenSum = a + c;
        Real2 evenGap = a - c;
        Real2 oddSum = b + d;
        Real2 turned = Real2(b.y - d.y, d.x - b.x);
        a = evenSum + oddSum;
        b = evenGap + turned;
        c = evenSum - oddSum;
        d = evenGap - turned;
    }
}

// The mesh has a plane of density for each polarity, and transforms two planes at once as one complex layer. A layer's
// convolutions are three channels: push x, push y and slope. A last plane with no pair is real, so its pushes share one.
SHARED uint layerCount(uint planes) {
    return (planes + 1u) / 2u;
}

SHARED bool isPaired(uint layer, uint planes) {
    return 2u * layer + 1u < planes;
}

SHARED uint channelCount(uint planes) {
    return planes + layerCount(planes);
}

SHARED uint kernelIndex(uint x, uint y, uvec2 mesh) {
    return (y / kernelBlock * mesh.x + x) * kernelBlock + y % kernelBlock;
}

// `kernel` holds the spectra of push x and push y, which are imaginary, and that of the slope, which is real.
SHARED Real2 filtered(Real2 density, Real3 kernel, uint channel, bool paired) {
    if (channel == (paired ? 2u : 1u))
        return density * kernel.z;
    if (!paired)
        return complexProduct(density, Real2(-kernel.y, kernel.x));
    if (channel == 0u)
        return Real2(-density.y, density.x) * kernel.x;
    return Real2(-density.y, density.x) * kernel.y;
}

// Adds the push and the slope from one plane, whose layer has these channels.
SHARED Real3 addPlane(Real3 sums, Real2 first, Real2 second, Real2 third, uint plane, uint planes, float coupling) {
    Real3 from = plane % 2u == 1u     ? Real3(first.y, second.y, third.y)
                 : plane + 1u < planes ? Real3(first.x, second.x, third.x)
                                       : Real3(first.x, first.y, second.x);
    return Real3(sums.x + from.x * coupling, sums.y + from.y * coupling, sums.z + from.z * (coupling < 0.0f ? -coupling : coupling));
}
