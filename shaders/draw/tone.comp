#version 430
// Turns densities into light, over the heat map if there is one. The mean density is a dim glow, and a dense
// place takes the colour of the polarity that leads there.
#include "prelude.glsl"

layout(local_size_x = 256) in;
layout(std430, binding = 0) readonly restrict buffer Density { uint density[]; };
layout(std430, binding = 1) restrict buffer Trails { vec4 trails[]; };
layout(binding = 0, rgba8) writeonly restrict uniform image2D picture;
layout(binding = 0) uniform sampler2D heat;
layout(location = 0) uniform vec4 look;       // how much of the light is shown; the share that trails keep, under 0 for none; a gain
layout(location = 1) uniform uvec4 table;     // how many polarities there are; whether the world has edges
layout(location = 2) uniform vec4 background; // and in w, the particles per texel at the mean density
layout(location = 3) uniform vec4 heatFrame;  // in shares of the world: the view's centre, and a texel; 0 for no map
layout(location = 4) uniform vec4 colours[mostPolarities];

// The hue, and the density over the mean.
vec4 mixtureAt(uint texel, uint width) {
    vec4 hue = vec4(0.0f);
    float total = 0.0f;
    for (uint polarity = 0u; polarity < table.x; ++polarity) {
        uint at = texel * table.x + polarity;
        float around = float(AT(density, at - table.x)) + float(AT(density, at + table.x)) +
                       float(AT(density, at - width * table.x)) + float(AT(density, at + width * table.x));
        float relative = (0.16f * around + 0.36f * float(AT(density, at))) / (float(splatSteps * splatSteps) * background.w);
        hue += relative * relative * vec4(colours[polarity].rgb, 1.0f);
        total += relative;
    }
    return vec4(hue.rgb / max(hue.w, 1e-12f), total);
}

vec3 lightAt(uint texel, uint width) {
    vec4 mixture = mixtureAt(texel, width);
    if (look.y >= 0.0f) {
        vec4 trail = AT(trails, texel);
        float faded = look.y * trail.w;
        if (faded > mixture.w)
            mixture = vec4(mix(trail.rgb, mixture.rgb, mixture.w / faded), faded);
        AT(trails, texel) = mixture;
    }
    float total = mixture.w;
    float exposure = look.z * total * sqrt(total) / (1.0f + 0.22f * total);
    float level = 1.08f * exposure / (exposure + 0.9f);
    // Squaring the hue deepens thin regions, where the plain hue would go muddy. Only the very densest grow pale.
    return level * (mix(mixture.rgb * mixture.rgb + 0.03f, mixture.rgb, level) + 0.35f * total / (total + 80.0f));
}

void main() {
    uvec2 size = uvec2(imageSize(picture));
    uint texel = invocationIndex();
    if (texel < size.x || texel + size.x >= size.x * size.y)
        return;
    uvec2 at = uvec2(texel % size.x, texel / size.x);
    vec3 colour = background.rgb;
    if (heatFrame.z > 0.0f) {
        vec2 share = heatFrame.xy + (vec2(at) + 0.5f - 0.5f * vec2(size)) * heatFrame.zw;
        vec2 rim = 0.5f / vec2(textureSize(heat, 0));
        colour = textureLod(heat, table.y != 0u ? clamp(share, rim, 1.0f - rim) : share, 0.0f).rgb;
    }
    if (look.x > 0.0f)
        colour += look.x * lightAt(texel, size.x);
    imageStore(picture, ivec2(at.x, size.y - 1u - at.y), vec4(colour, 1.0f));
}
