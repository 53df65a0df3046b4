// Raises each vertex under its cover. The mesh stands at the origin, so its space is the world's.
#pragma option OUTLINE
#include "effects/toon/material/outline.glsl"
#include "effects/toon/material/surface_vertex.glsl"
#include "effects/toon/vertex_inputs.glsl"
#include "examples/scene.glsl"
#include "params/toon_block.glsl"

uniform sampler2D uNoise;
uniform sampler2D uNoImage;
uniform int uFirstWeight;
uniform vec3 uCoverFrom;
uniform float uAmount;
uniform float uSize;

out CoverEdge vEdge;
out ToonSurface vSurface;
out vec3 vLineColor;

void main() {
  const float kPixelMetres = 0.01;  // Roughly, from where the camera stands.
  const float kNoGround = -100.0;
  const float kInTheSun = 1.0;
  CoverVertex mesh = readCoverVertex(vec3(1.0));
  CoveredObject object;
  object.axes = mat3(1.0);
  object.scale = vec3(1.0);
  object.coverFrom = uCoverFrom;
  object.size = uSize;
  object.jointed = false;
  object.seed = 0.0;
  object.amount = uAmount;
  object.thaw = 0.0;
  DisplacedVertex v = displace(toon, object, mesh, mesh.position, readWeight(uFirstWeight), kPixelMetres, false, uNoise, uNoImage);

  vEdge = coverEdgeAt(toon, object, v);
  vSurface = surfaceAt(toon, afternoon(), object, mesh, v, vec3(0.0, 1.0, 0.0), kNoGround);
  OutlineColor line = outlineColor(toon, afternoon(), mesh, v, kInTheSun);
  vLineColor = line.own + line.tint;
  vec3 position = OUTLINE == 1 ? hullPosition(v, mesh.lipRing, toon.outlineWidth, camera.eye) : v.position;
  gl_Position = camera.clipFromWorld * vec4(position, 1.0);
}
