#include "effects/toon/material/outline.glsl"
#include "render/meshes/sun.glsl"
#include "render/meshes/vertex.glsl"

uniform float uThinnestLine;  // In pixels. A line fades out as it nears this width.

out vec2 vUv;
out float vOpacity;
out OutlineColor vColor;  // With haze.

void main() {
  ToonParams params = paramsInUse();
  PlacedVertex v = placeVertex(params, 0.0);
  vec3 fromEye = v.displaced.position - view.eye;
  float pixel = max(dot(fromEye, view.forward), view.nearPlane) / view.focalPixels;
  float width = outlineWidth(params, length(fromEye), view.size.y * pixel);
  width *= lineFade(view.upsampling * width / pixel, uThinnestLine);
  // A level's hull is set back further, so that it stays behind the next piece of a kit.
  const float kLevelSetBackInWidths = 6.0;
  vec3 hull = hullPosition(v.displaced, v.mesh.lipRing, width, view.eye);
  if (LEVEL == 1 && v.displaced.hull != vec3(0.0)) hull += normalize(hull - view.eye) * (kLevelSetBackInWidths * width);
  emit(hull);

  OutlineColor color = outlineColor(params, light, v.mesh, v.displaced, sunAt(v.displaced.position, v.displaced.coverNormal));
  Haze haze = hazeAt(v.displaced.position);
  vColor = OutlineColor(color.own * haze.transmittance + haze.inscatter, color.tint * haze.transmittance);
  vUv = v.mesh.uv;
  vOpacity = v.mesh.opacity;
}
