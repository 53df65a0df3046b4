// Cuts a mesh at the water's level. Godot has no geometry shaders, so each triangle gets the six vertices of a quad round its cut.
#include "effects/water/shore.glsl"

layout(std430) readonly buffer Positions { float positions[]; };
layout(std430) readonly buffer Indices { int indices[]; };
uniform mat4 uMapFromMesh;  // To metres from the map's middle, on the level.
uniform float uHalfSide;
uniform float uReach;
uniform float uMostUpness;  // A face that looks further up than this is shore, and gets no collar.

out vec4 vFromCut;  // Along the cut from its middle, out of the mesh, and half the cut's length; then the reach.

const int kQuadCorners[6] = {0, 1, 2, 2, 1, 3};

vec3 cornerOfTriangle(int corner) {
  int first = 3 * indices[gl_VertexID / 6 * 3 + corner];
  return (uMapFromMesh * vec4(positions[first], positions[first + 1], positions[first + 2], 1.0)).xyz;
}

void main() {
  vec3 a = cornerOfTriangle(0), b = cornerOfTriangle(1), c = cornerOfTriangle(2);
  Waterline line = waterlineOf(a, b, c);
  vec3 outward = cross(c - a, b - a) * sign(determinant(mat3(uMapFromMesh)));  // Godot's front faces run clockwise.
  vec2 corner = waterlineCorner(line, kQuadCorners[gl_VertexID % 6], uReach);
  vFromCut = vec4(corner.x, corner.y * (dot(outward.xz, vec2(-line.along.y, line.along.x)) < 0.0 ? -1.0 : 1.0), line.halfLength, uReach);
  bool drawn = line.exists && outward.y <= uMostUpness * length(outward);
  gl_Position = vec4(drawn ? waterlinePoint(line, corner) / uHalfSide : vec2(0.0), 0.5, 1.0);
}
