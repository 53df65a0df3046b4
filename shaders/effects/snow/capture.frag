uniform float uStrength;
in float vStrength;
out float oStrength;

void main() { oStrength = min(vStrength, uStrength); }
