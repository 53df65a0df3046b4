uniform sampler2D uContact;
in vec2 vUv;
out float oStrength;

void main() { oStrength = textureLod(uContact, vUv, 0.0).r; }
