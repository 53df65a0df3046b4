// Step 6 of the toon material: the outline, as an inverted hull. The covered surface is drawn again, pushed out by the
// line's width, with its front faces culled.
#include "effects/toon/material/bands.glsl"
#include "effects/toon/material/displacement.glsl"

// The line's colour is `own` plus `tint` times the object's texture.
struct OutlineColor {
  vec3 own;
  vec3 tint;
};

// In metres. `pictureHeight` is the metres that the picture's height covers at the vertex.
float outlineWidth(ToonParams toon, float distanceToEye, float pictureHeight) {
  float width = toon.outlineUnitsChoice == kToonOutlineUnitsMetres ? toon.outlineWidth : toon.outlineScreenWidth * pictureHeight;
  if (toon.outlineFade > 0.0) width *= 1.0 - smoothstep(kOutlineFadeStart, 1.0, distanceToEye / toon.outlineFade);
  return width;
}

// The share of its width that a line keeps. It fades out as it nears the `thinnest` that can be shown, in pixels.
float lineFade(float pixels, float thinnest) {
  const float kFadePixels = 0.25;
  return saturate((pixels - thinnest) / kFadePixels);
}

vec3 hullPosition(DisplacedVertex v, float lipRing, float width, vec3 eye) {
  // The two rings that bulge from an open lip are pushed along their own normals.
  const float kLipMitre = 1.15;
  bool bulges = lipRing > 0.5 && lipRing < 2.5;
  vec3 offset = bulges ? mix(v.hull, kLipMitre * v.lipNormal, saturate(v.depth / max(width, 1e-5))) : v.hull;
  vec3 pushed = v.position + offset * width;
  // Setting the hull back from the eye keeps it from poking through small hollows, and from ringing each lump of cover.
  const float kSetBackInWidths = 1.3;
  const float kSetBackInDepths = 1.5;
  float setBack = kSetBackInWidths * width + kSetBackInDepths * v.depth * step(lipRing, 1.5);
  // A surface with no outline has no hull, and all its triangles shrink to one point.
  return v.hull == vec3(0.0) ? vec3(0.0) : pushed + normalize(pushed - eye) * setBack;
}

// The light that the surface gets here, so that a coloured line does not glow in the dark.
vec3 lightOnLine(ToonParams toon, Lighting lighting, DisplacedVertex v, float sun) {
  const float kFacingChange = 0.2;  // Across a typical triangle.
  Bands bands = bandsFor(toon, flatAmbient(lighting, v.coverNormal, toon.ambientFlatness), lighting.sunColor);
  ShadowEdge edge = ShadowEdge(toon.shadowThreshold, toon.shadowSmoothness, kFacingChange);
  vec3 banded = bandedLight(bands, dot(v.coverNormal, lighting.sunDirection), edge, toon.bandSpacing, sun);
  return keepHue(banded, toon.outlineColor) + lampLight(lighting, v.position, v.coverNormal);
}

// toon.outline_color, with a dark shade of the surface or of its cover mixed in. `sun` is 0 in a cast shadow.
OutlineColor outlineColor(ToonParams toon, Lighting lighting, CoverVertex mesh, DisplacedVertex v, float sun) {
  const float kCoveredFromMargin = 0.05;
  const float kSunInTint = 0.1;
  const float kBandedSnowTint = 0.4;  // Cover that is lit in bands has a darker line than soft cover.
  float covered = max(saturate(v.margin / kCoveredFromMargin), mesh.packedSnow);
  vec3 shade = (lighting.skyAmbient + kSunInTint * lighting.sunColor) * toon.outlineTint;
  vec3 snowTint = mix(kBandedSnowTint, 1.0, toon.snowSoftness) * toon.snowColor;
  vec3 ink = toon.outlineColor == vec3(0.0) ? vec3(0.0) : toon.outlineColor * lightOnLine(toon, lighting, v, sun);
  return OutlineColor(ink + snowTint * shade * covered, mesh.albedo * shade * (1.0 - covered));
}
