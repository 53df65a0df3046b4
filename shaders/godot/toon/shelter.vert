// As effects/toon/shelter.vert, with the vertices pulled from the buffer that effects/toon/settle.comp reads.
layout(std430) readonly buffer Vertices { vec4 vertices[]; };
layout(std430) readonly buffer Indices { int indices[]; };
uniform mat4 uShelterFromMesh;
out float vHeight;

void main() {
  const int kVectorsAVertex = 6;
  vec4 position = uShelterFromMesh * vec4(vertices[kVectorsAVertex * indices[gl_VertexID]].xyz, 1.0);
  vHeight = position.z;
  gl_Position = vec4(position.xy, 0.5, 1.0);
}
