#version 430

layout(location = 0) in vec4 place; // in pixels from the centre of the viewport; in the shape or the picture
layout(location = 1) in vec4 tint;  // premultiplied; with an alpha of 0 it only adds light
layout(location = 2) in vec4 kind;  // the shape, or -1 for a picture; the radius in pixels
layout(location = 0) uniform vec4 viewport;

out vec2 within;
flat out vec4 colour;
flat out vec2 look;

void main() {
    within = place.zw;
    colour = tint;
    look = kind.xy;
    gl_Position = vec4(place.xy / viewport.xy * vec2(2.0f, -2.0f), 0.0f, 1.0f);
}
