flat in vec4 vA;
out vec4 oValue;

void main() { oValue = vA; }
