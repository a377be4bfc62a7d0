#version 430

layout(binding = 0) uniform sampler2D picture;

in vec2 within;
flat in vec4 colour;
flat in vec2 look;
out vec4 premultiplied;

// In the order of MoteShape.
float cover() {
    float radius = length(within);
    float fall = max(1.0f - radius * radius, 0.0f);
    if (look.x == 0.0f)
        return fall * fall * fall;
    if (look.x == 1.0f)
        return clamp((1.0f - radius) * look.y, 0.0f, 1.0f);
    if (look.x == 2.0f)
        return clamp(1.0f - abs((1.0f - radius) * look.y - 1.5f) / 1.5f, 0.0f, 1.0f);
    if (look.x == 3.0f)
        return clamp((1.0f - max(abs(within.x), abs(within.y))) * look.y, 0.0f, 1.0f);
    return clamp(2.2f * (1.05f - sqrt(abs(within.x)) - sqrt(abs(within.y))), 0.0f, 1.0f);
}

void main() {
    premultiplied = colour * (look.x < 0.0f ? textureLod(picture, within, 0.0f) : vec4(cover()));
}
