#version 430
// Adds each particle to the four nearest texels of its polarity, in fixed point.
#include "draw/view.glsl"

layout(std430, binding = 1) restrict buffer Density { uint density[]; };
layout(location = 2) uniform uvec4 texels; // columns and rows

void show(vec2 pixel, uint polarity) {
    vec2 at = (pixel / extent.zw * 0.5f + 0.5f) * vec2(texels.xy) - 0.5f;
    if (any(lessThan(at, vec2(0.0f))) || any(greaterThanEqual(at, vec2(texels.xy - 1u))))
        return;
    uvec2 after = uvec2(fract(at) * float(splatSteps) + 0.5f);
    uvec2 before = splatSteps - after;
    uint first = 2u * (uint(at.y) * texels.x + uint(at.x)) + polarity;
    atomicAdd(AT(density, first), before.x * before.y);
    atomicAdd(AT(density, first + 2u), after.x * before.y);
    atomicAdd(AT(density, first + 2u * texels.x), before.x * after.y);
    atomicAdd(AT(density, first + 2u * texels.x + 2u), after.x * after.y);
}
