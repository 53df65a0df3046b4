// Lights each vertex, which is all that vertex_lit.frag needs, and hands surface.frag what it needs to light each pixel.
#include "effects/toon/material/surface_vertex.glsl"
#include "render/meshes/sun.glsl"
#include "render/meshes/vertex.glsl"
#include "render/meshes/wet.glsl"

uniform float uPerPixelReach;  // See render::MeshDraw.

out CoverEdge vEdge;
out VertexLight vLight;  // With haze.
out ToonSurface vSurface;
out float vOpacity;
out vec2 vWet;  // See wetShare().
out vec3 vInscatter;
out float vTransmittance;
out float vPerPixelShare;  // Falls from 1 to 0 over the last third of the reach of light at each pixel.

void main() {
  ToonParams params = paramsInUse();
  PlacedVertex v = placeVertex(params, 0.0);
  vec3 position = v.displaced.position;
  vec3 up = unit(aUpAndWeightBlock.xyz * mat3(aTransformRows));
  ToonSurface surface = surfaceAt(params, light, v.object, v.mesh, v.displaced, up, aState.z);
  vWet = vec2(fract(aState.w), aTransformRows[1].w + 0.01 * floor(aState.w) - position.y);
  ToonSurface wetted = surface;
  wetted.albedo = wetAlbedo(surface.albedo, wetShare(vWet, 0.0));
  VertexLight lit = lightAtVertex(params, light, wetted, sunAt(position, v.displaced.coverNormal));

  Haze haze = hazeAt(position);
  lit.shade = lit.shade * haze.transmittance + haze.inscatter;
  lit.halfLit = lit.halfLit * haze.transmittance + haze.inscatter;
  lit.full = lit.full * haze.transmittance + haze.inscatter;
  lit.snow = lit.snow * haze.transmittance + haze.inscatter;

  vEdge = coverEdgeAt(params, v.object, v.displaced);
  vLight = lit;
  vSurface = surface;
  vOpacity = v.mesh.opacity;
  vInscatter = haze.inscatter;
  vTransmittance = haze.transmittance;
  float reach = uPerPixelReach * max(v.object.scale.x, max(v.object.scale.y, v.object.scale.z));
  vPerPixelShare = saturate(3.0 - 3.0 * distance(position, view.eye) / reach);
  emit(position);
}
