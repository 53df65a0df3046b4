// Reads the ground's ambient occlusion and wetness: see render::Occlusion.
uniform sampler2D uOcclusion;
layout(std140) uniform Occlusion {
  vec2 centre;
  float inverseWidth;
  float strength;
  vec2 focus;  // Shade fades out round this point, before the map's edge.
  float inverseReach;
} occlusion;

// x is the share of the sky that is hidden from a point of the ground, and y is how wet it is.
vec2 occlusionAt(vec2 point) {
  vec2 local = abs(point - occlusion.focus) * occlusion.inverseReach;
  vec2 amounts = textureLod(uOcclusion, (point - occlusion.centre) * occlusion.inverseWidth + 0.5, 0.0).rg;
  return min(amounts * vec2(occlusion.strength, 1.0), 1.0) * clamp(4.0 - 4.0 * max(local.x, local.y), 0.0, 1.0);
}
