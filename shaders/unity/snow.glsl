// The snow's material, for Custom Function nodes. Positions and directions are in the world. `Shape` comes from
// ThawSnowShape in snow_field.glsl. `Noise` is Textures/noise.png, and so is `FloorNoise` unless the package has
// snow.noise_map.png. The other maps are read only if the package has them.
#include "effects/snow/material/lighting.glsl"
#include "effects/snow/material/maps.glsl"
#include "params/snow_block.glsl"
#include "unity/light.glsl"

// For the vertex stage: sinks the ground into its marks.
void ThawSnowSink_float(vec3 Position, vec3 Normal, vec4 Shape, sampler2D FloorNoise, out vec3 Sunk) {
  Sunk = displace(snow, Position, Normal, pressedDepth(snow, FloorNoise, Position.xz, Shape.z));
}

// `given` says which of the three maps there are.
MapSample mapsAt(sampler2D colors, sampler2D normals, sampler2D roughness, bvec3 given, vec2 uv, float smoothness) {
  MapSample maps = MapSample(vec3(1.0), vec2(0.0), smoothness);
  if (given.x) maps.color = texture(colors, uv).rgb;
  // In Unity an image's top lies towards +Z, and in Thaw towards -Z.
  if (given.y) maps.slope = slopeFromNormalMap(snow, texture(normals, uv).rg) * vec2(1.0, -1.0);
  if (given.z) maps.smoothness = 1.0 - texture(roughness, uv).g;
  return maps;
}

// For the fragment stage. `Color` is lit as in Thaw, for an Unlit graph, with `Sunlit` 1 in the sun and 0 in shadow. The
// other outputs are for a Lit graph. `Normal` is that of the untouched ground.
void ThawSnowColor_float(vec3 Position, vec3 Normal, vec4 Shape, vec3 Eye, vec3 ToSun, vec3 SunColor, float Sunlit, vec3 Sky, vec3 Equator,
                         sampler2D Noise, sampler2D FloorNoise, sampler2D SnowMap, sampler2D SnowNormalMap, sampler2D SnowRoughnessMap,
                         sampler2D DirtMap, sampler2D DirtNormalMap, sampler2D DirtRoughnessMap, out vec3 Color, out vec3 Albedo,
                         out vec3 SurfaceNormal, out float Smoothness) {
  mat2 groundFromPixel = mat2(dFdx(Position.xz), dFdy(Position.xz));
  vec2 groundSlope = -Normal.xz / max(Normal.y, 0.05);
  SnowPoint at = SnowPoint(Position.xz, groundSlope, 1.0, MarkShape(Shape.xy, Shape.z, Shape.w), pixelWidth(groundFromPixel), distance(Eye, Position));

  GroundMaps maps;
  maps.untouched = mapsAt(SnowMap, SnowNormalMap, SnowRoughnessMap, bvec3(snow.mapGiven, snow.normalMapGiven, snow.roughnessMapGiven),
                          at.point / snow.mapSize, snow.smoothness);
  maps.soil = mapsAt(DirtMap, DirtNormalMap, DirtRoughnessMap, bvec3(snow.dirtMapGiven, snow.dirtNormalMapGiven, snow.dirtRoughnessMapGiven),
                     at.point / soilMapSize(snow), snow.packedSmoothness);
  maps.bare = kNoMaps;

  SnowSlopes slopes = markSlopes(snow, at);
  slopes = addNoiseFloor(snow, FloorNoise, at, slopes);
  slopes = addWindRelief(snow, Noise, at, slopes);
  slopes = addGrain(snow, Noise, at, slopes);
  slopes = addMapRelief(snow, at, slopes, maps, 0.0);
  SnowSurface surface = snowSurface(snow, at, slopes, maps.untouched.color, maps.soil.color);
  surface.smoothness = mix(maps.untouched.smoothness, maps.soil.smoothness, surface.trodden);

  Lighting lighting = graphLighting(ToSun, SunColor, Sky, Equator, Sky, 0.0);
  vec3 toEye = normalize(Eye - Position);
  float sunlit = sunOnSurface(surface, Sunlit);
  Color = shadeSnow(snow, lighting, surface, toEye, sunlit) + sparkle(snow, lighting, at, surface, groundFromPixel, toEye, sunlit);
  Albedo = surface.albedo;
  SurfaceNormal = surface.normal;
  Smoothness = surface.smoothness;
}
