in vec2 vCorner;
flat in vec4 vColor;
out vec4 oColor;

void main() { oColor = vColor * smoothstep(1.0, 0.35, dot(vCorner, vCorner)); }
