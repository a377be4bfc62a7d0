#version 430
// One quad for each mark of a gizmo's sketch. Lengths are in pixels from the centre of the viewport.

layout(location = 0) in vec4 ends;
layout(location = 1) in vec4 sizes; // radius, outline width, the gap's direction and half angle
layout(location = 2) in vec4 fillColour;
layout(location = 3) in vec4 outlineColour;
layout(location = 0) uniform vec4 viewport;

out vec2 offset; // from the first end
flat out vec2 along;
flat out vec4 shape;
flat out vec4 fill;
flat out vec4 outline;

void main() {
    float margin = sizes.x + sizes.y + 1.0f;
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec2 pixel = mix(min(ends.xy, ends.zw) - margin, max(ends.xy, ends.zw) + margin, corner);
    pixel = clamp(pixel, -0.5f * viewport.xy, 0.5f * viewport.xy);
    offset = pixel - ends.xy;
    along = ends.zw - ends.xy;
    shape = sizes;
    fill = vec4(fillColour.rgb, 1.0f) * fillColour.a;
    outline = vec4(outlineColour.rgb, 1.0f) * outlineColour.a;
    gl_Position = vec4(pixel / viewport.xy * vec2(2.0f, -2.0f), 0.0f, 1.0f);
}
