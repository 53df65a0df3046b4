// The pixels that are shaded as one: a single pixel, or four at the low tier.
#pragma option LOW
#include "common/view.glsl"

uniform sampler2D uDistance;  // See water/mesh.frag.

const ivec2 kCorners[4] = {{0, 0}, {1, 0}, {0, 1}, {1, 1}};

// The surface's distance at each of kCorners.
vec4 distancesIn(ivec2 block) {
#if LOW
  return textureGather(uDistance, vec2(2 * block + 1) / view.size).wzxy;
#else
  return texelFetch(uDistance, block, 0).xxxx;
#endif
}

// The uv and distance of the pixel to shade: one that meets the surface from above if `side` is 1, or from below if -1.
vec3 pixelOf(ivec2 block, float side) {
  vec4 distances = distancesIn(block);
  bvec4 meets = greaterThan(distances * side, vec4(0.0));
  vec3 chosen = LOW == 0 || meets.x ? vec3(0.0, 0.0, distances.x) : meets.y ? vec3(1.0, 0.0, distances.y)
              : meets.z ? vec3(0.0, 1.0, distances.z) : vec3(1.0, 1.0, distances.w);
  return vec3(min(vec2(block << LOW) + chosen.xy + 0.5, view.size - 0.5) / view.size, chosen.z);
}
