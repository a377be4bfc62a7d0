// One work group transforms one line in shared memory, by Stockham's algorithm. Shared memory comes in a few sizes:
// a short line leaves room for more groups, and yet a new mesh seldom needs a new shader.
// The including shader declares `twiddles`, which come from the CPU because GLSL's sin and cos promise no precision.

layout(local_size_x = 256) in;
shared vec2 lines[2][(1u + OPTIONS / longerLine) * gpuLineStep];

// Transforms lines[side], and returns the side that holds the result.
uint transformLine(uint side, uint size, uint firstTwiddle) {
    barrier();
    for (uint span = 1u; span < size;) {
        uint radix = radixOf(size / span);
        uint stride = size / radix;
        uint turn = stride / span;
        for (uint j = gl_LocalInvocationID.x; j < stride; j += gl_WorkGroupSize.x) {
            uint k = (span & (span - 1u)) == 0u ? j & (span - 1u) : j % span; // a GPU divides slowly
            vec2 values[5] = vec2[](lines[side][j], vec2(0.0f), vec2(0.0f), vec2(0.0f), vec2(0.0f));
            for (uint r = 1u; r < 5u; ++r)
                if (r < radix)
                    values[r] = complexProduct(lines[side][j + r * stride], AT(twiddles, firstTwiddle + k * r * turn));
            butterfly(radix, values[0], values[1], values[2], values[3], values[4]);
            for (uint r = 0u; r < 5u; ++r)
                if (r < radix)
                    lines[1u - side][(j - k) * radix + k + r * span] = values[r];
        }
        side = 1u - side;
        span *= radix;
        barrier();
    }
    return side;
}
