// Sums the sources over one tile: see water::SourceMap. Each is a bell, exp(-4 r²), averaged over its path, so that no
// speed breaks a wake into rings. The list holds three kinds of entry:
//   a tile: its column and row, and its first link;
//   a link: a shape, the next link or -1, and the height and foam to add;
//   a shape, in two texels: the matrix to a space where the oval is a unit circle and the path runs along X; then the
//   path's middle, its length in that space, and its rings, or -1 for a crater.
#include "effects/water/constants.glsl"
#include "effects/water/interaction.glsl"
#include "effects/water/solver.glsl"

layout(local_size_x = kSourceTileSide, local_size_y = kSourceTileSide) in;
layout(rg32f) uniform restrict writeonly image2D uSources;
uniform samplerBuffer uList;
uniform int uFirstTile;

vec4 entry(int index) { return texelFetch(uList, index); }

void main() {
  vec4 tile = entry(uFirstTile + int(gl_WorkGroupID.x));
  ivec2 texel = ivec2(tile.xy) * kSourceTileSide + ivec2(gl_LocalInvocationID.xy);
  vec2 point = area.origin + (vec2(texel) + 0.5) * area.texel;
  vec2 sum = vec2(0.0);
  // Each link points to an earlier one, so the loop ends.
  for (int next = int(tile.z); next >= 0;) {
    vec4 link = entry(next);
    sum += link.zw * sourceAt(point, entry(int(link.x)), entry(int(link.x) + 1));
    next = int(link.y);
  }
  imageStore(uSources, texel, sum.xyxy);
}
