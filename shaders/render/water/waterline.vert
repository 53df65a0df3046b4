// An object's vertices, with the water's level at y = 0.
layout(location = 0) in vec3 aPosition;
uniform mat4 uTransform;
uniform float uLevel;

out vec3 vAboveLevel;

void main() { vAboveLevel = (uTransform * vec4(aPosition, 1.0)).xyz - vec3(0.0, uLevel, 0.0); }
