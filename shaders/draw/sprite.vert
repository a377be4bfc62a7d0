#version 430

layout(location = 0) in vec4 sprite;        // its centre; which corner; its polarity
layout(location = 0) uniform vec4 geometry; // the viewport's size; the radius of a sprite's glow
layout(location = 1) uniform vec4 colours[16];

out vec2 offset;
flat out vec3 colour;

void main() {
    // The triangle around the unit circle.
    offset = sprite.z == 0.0f ? vec2(0.0f, -2.0f) : vec2(sprite.z == 1.0f ? -1.7321f : 1.7321f, 1.0f);
    colour = colours[uint(sprite.w) % 16u].rgb;
    gl_Position = vec4((sprite.xy + offset * geometry.z) / geometry.xy * vec2(2.0f, -2.0f), 0.0f, 1.0f);
}
