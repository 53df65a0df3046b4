// The toon material and its cover, for Custom Function nodes. Positions and directions are in the world, but for
// `MeshPosition`: the vertex before it is raised, in the object's space times its scale, which fixes the lumps to it.
// `Amount` runs from 0 to 1, and `Size` is the object's diagonal in metres. Thickness and the outline need smooth normals.
// `Noise` is Textures/noise.png. The other maps are read only if the package has them.
#include "effects/toon/material/outline.glsl"
#include "effects/toon/material/surface_pixel.glsl"
#include "params/toon_block.glsl"
#include "unity/light.glsl"

// An ordinary vertex, which has no lip and can bear all the cover.
CoverVertex plainVertex(vec3 meshPosition, vec3 normal, vec2 uv, vec3 albedo) {
  vec3 outwards = unit(normal);
  return CoverVertex(meshPosition, 0.0, outwards, toon.snowThickness, outwards, 0.0, outwards, 0.0, uv, uv, outwards, albedo * toon.baseColor, 1.0, 0.0);
}

CoveredObject plainObject(float amount, float size) {
  vec3 coverFrom = toon.snowDirection == vec3(0.0) ? vec3(0.0, 1.0, 0.0) : unit(toon.snowDirection);
  return CoveredObject(mat3(1.0), vec3(1.0), coverFrom, size, false, 0.0, amount, 0.0);
}

DisplacedVertex raise(CoveredObject object, CoverVertex mesh, vec3 position, sampler2D noise, sampler2D guideMap) {
  const float kPixelMetres = 1e-4;  // So small that the cover keeps its depth at any distance.
  return displace(toon, object, mesh, position, facingWeight(mesh.normal, object.coverFrom), kPixelMetres, false, noise, guideMap);
}

// For the vertex stage: raises the surface under its cover.
void ThawToonRaise_float(vec3 Position, vec3 MeshPosition, vec3 Normal, vec2 UV, float Amount, float Size, sampler2D Noise, sampler2D GuideMap,
                         out vec3 Raised) {
  Raised = raise(plainObject(Amount, Size), plainVertex(MeshPosition, Normal, UV, vec3(1.0)), Position, Noise, GuideMap).position;
}

// For the fragment stage of an Unlit graph. `Albedo` is the object's own colour, and `Sunlit` is 1 in the sun and 0 in
// shadow. `Mask` is 0 on the bare surface and 1 on the cover.
void ThawToonColor_float(vec3 Position, vec3 MeshPosition, vec3 Normal, vec2 UV, float Amount, float Size, vec3 Albedo, vec3 Eye, vec3 ToSun,
                         vec3 SunColor, float Sunlit, vec3 Sky, vec3 Ground, float Time, sampler2D Noise, sampler2D GuideMap, sampler2D BaseMap,
                         sampler2D Ramp, sampler2D SnowRamp, out vec3 Color, out float Mask) {
  const float kNoGround = -1e6;
  Lighting lighting = graphLighting(ToSun, SunColor, Sky, Sky, Ground, Time);
  CoveredObject object = plainObject(Amount, Size);
  CoverVertex mesh = plainVertex(MeshPosition, Normal, UV, Albedo);
  DisplacedVertex v = raise(object, mesh, Position, Noise, GuideMap);
  ToonSurface surface = surfaceAt(toon, lighting, object, mesh, v, vec3(0.0, 1.0, 0.0), kNoGround);
  CoverPixel cover = coverAtPixel(toon, surface, coverEdgeAt(toon, object, v), true, 1.0, Noise, GuideMap);
  Color = toonColor(toon, lighting, surface, cover, Eye, crispShadow(Sunlit), BaseMap, Ramp, SnowRamp);
  Mask = cover.mask;
}

// For a second material that draws only back faces: the hull's vertex, and the line's colour. `FieldOfView` is the
// camera's vertical one, in degrees.
void ThawToonOutline_float(vec3 Position, vec3 MeshPosition, vec3 Normal, vec2 UV, float Amount, float Size, vec3 Albedo, vec3 Eye,
                           float FieldOfView, vec3 ToSun, vec3 SunColor, vec3 Sky, vec3 Ground, sampler2D Noise, sampler2D GuideMap,
                           out vec3 Hull, out vec3 Color) {
  CoverVertex mesh = plainVertex(MeshPosition, Normal, UV, Albedo);
  DisplacedVertex v = raise(plainObject(Amount, Size), mesh, Position, Noise, GuideMap);
  float metres = distance(Eye, v.position);
  float width = toon.outline ? outlineWidth(toon, metres, 2.0 * metres * tan(0.5 * radians(FieldOfView))) : 0.0;
  Hull = hullPosition(v, mesh.lipRing, width, Eye);
  OutlineColor ink = outlineColor(toon, graphLighting(ToSun, SunColor, Sky, Sky, Ground, 0.0), mesh, v, 1.0);
  Color = ink.own + ink.tint;
}
