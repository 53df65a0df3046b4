// Writes the height in metres, measured towards where the cover comes from. Max blending keeps the highest.
in float vHeight;
out vec4 oHeight;

void main() { oHeight = vec4(vHeight); }
