#version 430

in vec2 offset;
flat in vec3 colour;
out vec4 light;

void main() {
    float squared = dot(offset, offset);
    float glow = max(1.0f - squared, 0.0f);
    float core = clamp(1.5f - 5.5f * squared, 0.0f, 1.0f);
    // It covers as much as it shines, so that a crowd comes to its own colour and not to white.
    float strength = 0.72f * core * core + 0.3f * glow * glow;
    light = vec4(colour * strength + 0.12f * core * core, min(strength, 1.0f));
}
