// Draws an object into a tile of toon::ShelterMap, as seen from where the cover comes from.
layout(location = 0) in vec3 aPosition;
uniform mat4 uShelterFromMesh;
out float vHeight;

void main() {
  vec4 position = uShelterFromMesh * vec4(aPosition, 1.0);
  vHeight = position.z;
  gl_Position = vec4(position.xy, 0.5, 1.0);
}
