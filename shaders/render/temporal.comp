// The TAA resolve, which blends a frame into the reprojected history: see render::Temporal.
#include "common/checkerboard.glsl"
#include "common/per_pixel.glsl"
#include "render/motion_constants.glsl"

uniform sampler2D uPicture;  // For its alpha, see render/stillness.hpp.
uniform sampler2D uDepth;
uniform sampler2D uEarlier;
uniform samplerBuffer uMotions;  // Three rows for each number that a surface writes, which reproject it.
uniform vec2 uJitter;  // In texels of uPicture.
uniform float uShare;  // This frame's average weight in the blend.
uniform float uStale;  // 0 if no time has passed since the last frame, and towards 1 as more has.
layout(rgba8) writeonly uniform image2D uResult;

// The texel under a point and its four neighbours, and how far the point is from that texel's middle.
struct Cross {
  vec4 centre, west, east, south, north;
  vec2 miss;
};

Cross crossAt(sampler2D picture, vec2 point) {
  ivec2 last = textureSize(picture, 0) - 1;
  ivec2 texel = clamp(ivec2(point), ivec2(0), last);
  ivec2 below = max(texel - 1, 0);
  ivec2 above = min(texel + 1, last);
  return Cross(texelFetch(picture, texel, 0),
               texelFetch(picture, ivec2(below.x, texel.y), 0), texelFetch(picture, ivec2(above.x, texel.y), 0),
               texelFetch(picture, ivec2(texel.x, below.y), 0), texelFetch(picture, ivec2(texel.x, above.y), 0),
               fract(point) - 0.5);
}

// Interpolates with a parabola through three texels each way. Bilinear filtering, repeated every frame, would blur.
vec4 interpolate(Cross c) {
  vec2 bend = 0.5 * c.miss * c.miss;
  vec2 lean = 0.5 * c.miss;
  return c.centre * (1.0 - 2.0 * (bend.x + bend.y)) + c.west * (bend.x - lean.x) + c.east * (bend.x + lean.x) +
         c.south * (bend.y - lean.y) + c.north * (bend.y + lean.y);
}

float standsOut(float middle, float a, float b) { return abs(middle - clamp(middle, min(a, b), max(a, b))); }

// What a pixel that was not shaded would show. The ground and the water are foreshortened, so they change least along
// a row. The row's finest detail comes from the history; all else is new, so that what moves is not combed.
vec4 filledIn(Cross now, Cross earlier, float trust) {
  const float kDetailKept = 0.85;
  bool oneSurface = now.west.a == now.east.a;
  vec3 detail = earlier.centre.rgb - 0.5 * (earlier.west.rgb + earlier.east.rgb);
  vec3 between = 0.5 * (now.west.rgb + now.east.rgb) + kDetailKept * trust * detail;
  return vec4(oneSurface ? between : now.centre.rgb, now.centre.a + kCopyMark);
}

void main() {
  vec2 size = vec2(imageSize(uResult));
  vec2 drawn = vec2(textureSize(uPicture, 0));
  vec2 uv = (vec2(thisPixel()) + 0.5) / size;
  Cross now = crossAt(uPicture, uv * drawn + uJitter);

  // Reprojection takes the nearest depth in the neighbourhood, so that an edge moves with its foreground side.
  vec2 middle = uv + (uJitter - now.miss) / drawn;
  vec4 depths = max(textureGather(uDepth, middle - 0.5 / drawn), textureGather(uDepth, middle + 0.5 / drawn));
  float depth = max(max(depths.x, depths.y), max(depths.z, depths.w));
  float leastStill = min(now.centre.a, min(min(now.west.a, now.east.a), min(now.south.a, now.north.a)));
  const int kStill = kLastJointNumber + 1;
  int own = int(255.0 * now.centre.a + 0.5);
  int mover = own < kStill ? own : min(int(255.0 * leastStill + 0.5), kStill);
  vec4 point = vec4(uv * 2.0 - 1.0, depth, 1.0);
  vec3 clip = point * mat3x4(texelFetch(uMotions, 3 * mover), texelFetch(uMotions, 3 * mover + 1), texelFetch(uMotions, 3 * mover + 2));
  vec2 earlierUv = clamp(clip.xy / max(clip.z, 1e-6) * 0.5 + 0.5, 0.0, 1.0);
  Cross earlier = crossAt(uEarlier, earlierUv * vec2(textureSize(uEarlier, 0)));
  bool unseen = min(earlierUv.x, earlierUv.y) == 0.0 || max(earlierUv.x, earlierUv.y) == 1.0;
  now.centre = isCopy(now.centre.a) ? filledIn(now, earlier, float(!unseen)) : now.centre;
  // Light moves over a moving thing, and a figure that is followed as a whole moves its limbs too. Both matter more
  // the longer a frame takes.
  float unknown = mover < kFirstJointNumber ? 0.8 : 0.2;
  float stillness = mover > 0 && mover < kStill ? 1.0 - unknown * uStale * uStale : now.centre.a;
  // Each reprojection between texels blurs a little, so the history counts for less in motion.
  float moving = min(8.0 * length((earlierUv - uv) * size), 1.0);

  // Neighbourhood clamping: history outside the range of the colours round this pixel is out of date. But a line
  // thinner than a texel is missed in some frames, so the result's alpha remembers its contrast, which widens the
  // range.
  float line = max(standsOut(now.centre.g, now.west.g, now.east.g), standsOut(now.centre.g, now.south.g, now.north.g));
  line = max(line, 0.88 * earlier.centre.a - 0.004) * step(uStale * (1.0 - stillness), 0.01) * (1.0 - moving);
  vec3 least = min(now.centre, min(min(now.west, now.east), min(now.south, now.north))).rgb;
  vec3 most = max(now.centre, max(max(now.west, now.east), max(now.south, now.north))).rgb;
  vec3 kept = clamp(interpolate(earlier).rgb, least - line, most + line);

  // A sample counts for more the nearer it lies to this pixel's middle.
  vec2 scale = drawn / size;
  vec2 near = max(1.0 - abs(now.miss) / scale, 0.0);
  float share = min(uShare * (1.7 + 1.9 * moving) * near.x * near.y / (scale.x * scale.y), 1.0);
  float doubt = unseen ? 1.0 : max(2.0 * uShare - 1.0, uStale * (1.0 - stillness));
  // A pixel with no usable history is filtered spatially instead.
  vec3 alone = mix(interpolate(now), 0.25 * (now.west + now.east + now.south + now.north), 0.25).rgb;
  imageStore(uResult, thisPixel(), vec4(mix(mix(kept, now.centre.rgb, share), alone, doubt), line));
}
