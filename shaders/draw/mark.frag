#version 430

in vec2 offset;
flat in vec2 along;
flat in vec4 shape;
flat in vec4 fill;
flat in vec4 outline;
out vec4 premultiplied;

void main() {
    float share = clamp(dot(offset, along) / max(dot(along, along), 1e-6f), 0.0f, 1.0f);
    float beyond = length(offset - share * along) - shape.x;
    if (shape.w > 0.0f) {
        vec2 forward = vec2(cos(shape.z), sin(shape.z));
        float sideways = abs(dot(offset, vec2(-forward.y, forward.x)));
        beyond = max(beyond, dot(offset, forward) * sin(shape.w) - sideways * cos(shape.w));
    }
    vec4 rim = outline * clamp(0.5f + 0.5f * shape.y - abs(beyond), 0.0f, 1.0f);
    premultiplied = rim + (1.0f - rim.a) * fill * clamp(0.5f - beyond, 0.0f, 1.0f);
}
