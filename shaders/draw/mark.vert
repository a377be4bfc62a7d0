#version 430
// One quad for each mark of a sketch, turned along it. Lengths are in pixels from the centre of the viewport.

layout(location = 0) in vec4 ends;
layout(location = 1) in vec4 sizes; // radius, outline width, the gap's direction and half angle
layout(location = 2) in vec4 fillColour;
layout(location = 3) in vec4 outlineColour;
layout(location = 4) in vec4 kind; // how it ends: 0 round, 1 square, 2 in an arrowhead
layout(location = 0) uniform vec4 viewport;

out vec2 offset; // from its middle: along it, and across
flat out vec4 shape; // half its length, its radius, its outline's width, how it ends
flat out vec2 gap;   // the sine and cosine of the half angle; 0, 0 for none
flat out vec4 fill;
flat out vec4 outline;

void main() {
    float halfLength = 0.5f * distance(ends.xy, ends.zw);
    vec2 forward = halfLength > 0.0f ? normalize(ends.zw - ends.xy) : vec2(cos(sizes.z), sin(sizes.z));
    vec2 extent = vec2(halfLength + (kind.x == 0.0f ? sizes.x : 0.0f), sizes.x) + sizes.y + 1.0f;
    offset = extent * (2.0f * vec2(gl_VertexID & 1, gl_VertexID >> 1) - 1.0f);
    vec2 pixel = 0.5f * (ends.xy + ends.zw) + offset.x * forward + offset.y * vec2(-forward.y, forward.x);
    shape = vec4(halfLength, sizes.xy, kind.x);
    gap = sizes.w > 0.0f ? vec2(sin(sizes.w), cos(sizes.w)) : vec2(0.0f);
    fill = vec4(fillColour.rgb, 1.0f) * fillColour.a;
    outline = vec4(outlineColour.rgb, 1.0f) * outlineColour.a;
    gl_Position = vec4(pixel / viewport.xy * vec2(2.0f, -2.0f), 0.0f, 1.0f);
}
