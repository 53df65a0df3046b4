// Metres towards the sky. Max blending keeps the highest.
in float vHeight;
out vec4 oHeight;

void main() { oHeight = vec4(vHeight); }
