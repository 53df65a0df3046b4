// The inverted hull: the covered surface, pushed out, of which only the back faces are drawn.
#include "common/light.glsl"
#include "effects/toon/vertex.glsl"

uniform float uThinnest;  // In pixels.

out vec2 vUv;
out vec3 vTint;  // Multiplies the texture.
out vec3 vColor;

void main() {
  Vertex v = coveredVertex(0.0);
  vec3 fromEye = v.position - view.eye;
  float metresPerPixel = max(dot(fromEye, view.forward), view.nearPlane) / view.focalPixels;
  float screenWidth = toon.outlineScreenWidth * view.size.y * metresPerPixel;
  float width = toon.outlineUnitsChoice == 0 ? toon.outlineWidth : screenWidth;
  if (toon.outlineFade > 0.0) width *= 1.0 - smoothstep(0.2, 1.0, length(fromEye) / toon.outlineFade);
  width *= saturate(4.0 * (view.sharpness * width / metresPerPixel - uThinnest));

  bool onLip = abs(aCoverNormalAndRing.w - 1.5) < 1.0;
  vec3 hull = onLip ? mix(v.hull, 1.15 * v.lip, saturate(v.depth / max(width, 1e-5))) : v.hull;
  // Setting it back a little keeps it from poking through small hollows, and from ringing each lump of the cover.
  float setBack = 1.3 * width + 1.5 * v.depth * step(aCoverNormalAndRing.w, 1.5);
  vec3 pushed = v.position + hull * width;
  emit(pushed + normalize(pushed - view.eye) * setBack);

  float covered = max(saturate(v.margin * 20.0), aColor.a);
  vec3 shade = (light.skyAmbient + 0.1 * light.sunColor) * toon.outlineTint;
  vUv = aUv.xy;
  vColor = applyHaze(toon.outlineColor + mix(0.4, 1.0, toon.snowSoftness) * toon.snowColor * shade * covered, fromEye);
  vTint = vertexAlbedo() * shade * (1.0 - covered) * (applyHaze(vec3(1.0), fromEye).g - applyHaze(vec3(0.0), fromEye).g);
}
