#version 430

in vec2 offset;
flat in vec4 shape;
flat in vec2 gap;
flat in vec4 fill;
flat in vec4 outline;
out vec4 premultiplied;

// How far the pixel is outside the mark's edge.
float beyondEdge() {
    vec2 past = abs(offset) - vec2(shape.x, 0.0f);
    float fromSegment = length(max(past, 0.0f));
    if (shape.w == 1.0f)
        return max(past.x, past.y - shape.y);
    if (shape.w == 2.0f) {
        vec2 barb = vec2(-1.3f, 0.8f) * shape.y;
        vec2 fromTip = vec2(offset.x - shape.x, past.y);
        return min(fromSegment, length(fromTip - barb * clamp(dot(fromTip, barb) / dot(barb, barb), 0.0f, 1.0f)));
    }
    return gap.x > 0.0f ? max(fromSegment - shape.y, offset.x * gap.x - past.y * gap.y) : fromSegment - shape.y;
}

void main() {
    float beyond = beyondEdge();
    vec4 rim = outline * clamp(0.5f + 0.5f * shape.z - abs(beyond), 0.0f, 1.0f);
    premultiplied = rim + (1.0f - rim.a) * fill * clamp(0.5f - beyond, 0.0f, 1.0f);
}
