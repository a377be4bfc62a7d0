#version 430

layout(location = 2) uniform vec4 colour;
out vec4 opaque;

void main() {
    opaque = colour;
}
