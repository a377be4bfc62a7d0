#version 430

layout(location = 0) in vec4 corner;       // in shares of the world; which way is outward
layout(location = 0) uniform vec4 origin;  // the world's top left corner and its size, in pixels
layout(location = 1) uniform vec4 framing; // the viewport's size; how many pixels to grow by

void main() {
    vec2 pixel = origin.xy + corner.xy * origin.zw + corner.zw * framing.z;
    gl_Position = vec4(pixel / framing.xy * vec2(2.0f, -2.0f), 0.0f, 1.0f);
}
