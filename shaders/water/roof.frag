// Marks the water as sheltered: see water/waterlines.glsl.
out vec4 oMap;

void main() { oMap = vec4(0.0, 1.0, 0.0, 0.0); }
