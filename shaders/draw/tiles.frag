#version 430

layout(location = 2) uniform vec4 colour;
out vec4 light;

void main() {
    light = colour;
}
