#version 430
// Turns densities into light. The mean density is a dim glow, and the densest places burn toward white.
#include "prelude.glsl"

layout(local_size_x = 256) in;
layout(std430, binding = 0) readonly restrict buffer Density { uvec2 density[]; };
layout(binding = 0, rgba8) writeonly restrict uniform image2D picture;
layout(location = 0) uniform vec4 positive;
layout(location = 1) uniform vec4 negative;
layout(location = 2) uniform vec4 background; // and in w, the particles per texel at the mean density

void main() {
    uvec2 size = uvec2(imageSize(picture));
    uint texel = invocationIndex();
    if (texel < size.x || texel + size.x >= size.x * size.y)
        return;
    vec2 around = vec2(AT(density, texel - 1u)) + vec2(AT(density, texel + 1u)) + vec2(AT(density, texel - size.x)) +
                  vec2(AT(density, texel + size.x));
    vec2 relative = (0.16f * around + 0.36f * vec2(AT(density, texel))) / (float(splatSteps * splatSteps) * background.w);

    float total = relative.x + relative.y;
    vec3 hue = (relative.x * positive.rgb + relative.y * negative.rgb) / max(total, 1e-6f);
    // Squaring the hue deepens thin regions, where the plain hue would go muddy.
    float exposure = 0.62f * total * sqrt(total) / (1.0f + 0.22f * total);
    vec3 light = 1.0f - exp(-exposure * (hue * hue + 0.03f));
    imageStore(picture, ivec2(texel % size.x, size.y - 1u - texel / size.x), vec4(background.rgb + light, 1.0f));
}
