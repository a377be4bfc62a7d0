#version 430
// Lists one triangle for each particle in view, and counts those that did not fit too.
#include "draw/view.glsl"

layout(std430, binding = 1) restrict buffer Count { uint count; };
layout(std430, binding = 2) writeonly restrict buffer Corners { vec4 corners[]; };

void show(vec2 pixel, uint polarity, uint copy) {
    // Where there is room, camera.w sprites keep the order of their dots, so that overlapping ones do not flicker.
    uint sprite = copy == 0u && camera.w > 0u ? invocationIndex() : camera.w + atomicAdd(count, 1u);
    if (sprite < uint(corners.length()) / 3u)
        for (uint corner = 0u; corner < 3u; ++corner)
            AT(corners, 3u * sprite + corner) = vec4(pixel, corner, polarity);
}
