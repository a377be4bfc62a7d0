// From places to pixels, measured from the centre of the viewport.
#include "prelude.glsl"

layout(local_size_x = 256) in;
layout(std430, binding = 0) readonly restrict buffer Dots { uvec2 dots[]; };
layout(location = 0) uniform uvec4 camera; // the place at the centre; the number of dots; see sprites.comp
layout(location = 1) uniform vec4 extent;  // the world's size; half the viewport's, with a margin
layout(location = 3) uniform uvec4 world;  // whether it has edges

void show(vec2 pixel, uint polarity, uint copy);

// A particle near the edge of a world that wraps appears on both sides.
void main() {
    if (invocationIndex() >= camera.z)
        return;
    uvec2 place = AT(dots, invocationIndex());
    vec2 pixel = offsetIn(camera.xy, place, extent.xy / stepsPerWorld, world.x != 0u);
    if (isDeleted(place) || any(greaterThan(abs(pixel), extent.zw)))
        return;
    vec2 twin = pixel - sign(pixel) * extent.xy;
    uvec2 copies = 1u + (1u - world.x) * uvec2(lessThan(extent.xy - abs(pixel), extent.zw));
    for (uint copy = 0u; copy < copies.x * copies.y; ++copy)
        show(vec2((copy & (copies.x - 1u)) == 0u ? pixel.x : twin.x, copy < copies.x ? pixel.y : twin.y), polarityOfDot(place), copy);
}
