uniform vec2 uPress;
in float vStrength;
out float oStrength;

void main() { oStrength = min(vStrength, uPress.x); }
