#version 430
// Turns densities into light, over the heat map if there is one. The mean density is a dim glow, and the densest
// places burn toward white.
#include "prelude.glsl"

layout(local_size_x = 256) in;
layout(std430, binding = 0) readonly restrict buffer Density { uvec2 density[]; };
layout(std430, binding = 1) restrict buffer Trails { vec2 trails[]; };
layout(binding = 0, rgba8) writeonly restrict uniform image2D picture;
layout(binding = 0) uniform sampler2D heat;
layout(location = 0) uniform vec4 positive;   // and in w, how much of the light is shown
layout(location = 1) uniform vec4 negative;   // and in w, the share that trails keep; under 0 for none
layout(location = 2) uniform vec4 background; // and in w, the particles per texel at the mean density
layout(location = 3) uniform vec4 heatFrame;  // in shares of the world: the view's centre, and a texel; 0 for no map

vec3 lightAt(uint texel, uint width) {
    vec2 around = vec2(AT(density, texel - 1u)) + vec2(AT(density, texel + 1u)) + vec2(AT(density, texel - width)) +
                  vec2(AT(density, texel + width));
    vec2 relative = (0.16f * around + 0.36f * vec2(AT(density, texel))) / (float(splatSteps * splatSteps) * background.w);
    if (negative.w >= 0.0f) {
        relative = max(relative, negative.w * AT(trails, texel));
        AT(trails, texel) = relative;
    }

    float total = relative.x + relative.y;
    vec3 hue = (relative.x * positive.rgb + relative.y * negative.rgb) / max(total, 1e-6f);
    // Squaring the hue deepens thin regions, where the plain hue would go muddy.
    float exposure = 0.62f * total * sqrt(total) / (1.0f + 0.22f * total);
    return 1.0f - exp(-exposure * (hue * hue + 0.03f));
}

void main() {
    uvec2 size = uvec2(imageSize(picture));
    uint texel = invocationIndex();
    if (texel < size.x || texel + size.x >= size.x * size.y)
        return;
    uvec2 at = uvec2(texel % size.x, texel / size.x);
    vec3 colour = background.rgb;
    if (heatFrame.z > 0.0f)
        colour = textureLod(heat, heatFrame.xy + (vec2(at) + 0.5f - 0.5f * vec2(size)) * heatFrame.zw, 0.0f).rgb;
    if (positive.w > 0.0f)
        colour += positive.w * lightAt(texel, size.x);
    imageStore(picture, ivec2(at.x, size.y - 1u - at.y), vec4(colour, 1.0f));
}
