// Blends a frame into those before it: see render::Temporal.
#include "common/math.glsl"
#include "common/per_pixel.glsl"

uniform sampler2D uPicture;
uniform sampler2D uDepth;
uniform sampler2D uEarlier;
uniform mat4 uEarlierFromClip;
uniform vec2 uJitter;  // In texels of uPicture.
uniform float uShare;  // This frame's, on average.
layout(rgba8) writeonly uniform image2D uResult;

float standsOut(float middle, float a, float b) { return abs(middle - clamp(middle, min(a, b), max(a, b))); }

void main() {
  vec2 size = vec2(imageSize(uResult));
  ivec2 last = textureSize(uPicture, 0) - 1;
  vec2 scale = vec2(last + 1) / size;
  vec2 pixel = vec2(thisPixel()) + 0.5;
  vec2 point = pixel * scale + uJitter;
  ivec2 texel = clamp(ivec2(point), ivec2(0), last);
  ivec2 below = max(texel - 1, 0);
  ivec2 above = min(texel + 1, last);
  vec4 centre = texelFetch(uPicture, texel, 0);
  vec3 west = texelFetch(uPicture, ivec2(below.x, texel.y), 0).rgb;
  vec3 east = texelFetch(uPicture, ivec2(above.x, texel.y), 0).rgb;
  vec3 south = texelFetch(uPicture, ivec2(texel.x, below.y), 0).rgb;
  vec3 north = texelFetch(uPicture, ivec2(texel.x, above.y), 0).rgb;
  vec2 miss = point - vec2(texel) - 0.5;
  vec3 between = centre.rgb + abs(miss.x) * ((miss.x < 0.0 ? west : east) - centre.rgb) +
                 abs(miss.y) * ((miss.y < 0.0 ? south : north) - centre.rgb);

  // An edge moves with the nearer of its two sides.
  vec4 depths = textureGather(uDepth, point / vec2(last + 1));
  vec4 clip = uEarlierFromClip * vec4(pixel / size * 2.0 - 1.0, max(max(depths.x, depths.y), max(depths.z, depths.w)), 1.0);
  vec2 uv = clip.xy / max(clip.w, 1e-6) * 0.5 + 0.5;
  vec4 earlier = textureLod(uEarlier, uv, 0.0);
  // Reading between texels blurs by a known share of the curvature, for which this frame's stands in (Jimenez, 2017).
  vec2 part = fract(uv * size - 0.5);
  vec2 blur = 0.5 * part * (1.0 - part) * scale;
  earlier.rgb -= blur.x * (west + east - 2.0 * centre.rgb) + blur.y * (south + north - 2.0 * centre.rgb);

  // What lies outside the colours round this pixel shows something that is no longer there.
  vec3 least = min(centre.rgb, min(min(west, east), min(south, north)));
  vec3 most = max(centre.rgb, max(max(west, east), max(south, north)));
  // A line thinner than a texel is missed in some frames, so alpha remembers how far one stood out here.
  float line = max(standsOut(centre.g, west.g, east.g), standsOut(centre.g, south.g, north.g));
  line = max(line, 0.88 * earlier.a - 0.004) * step(0.9, centre.a);
  vec3 kept = clamp(earlier.rgb, least - line, most + line);

  // A sample counts for more the nearer it lies to this pixel's middle. Alpha is 1 on what stands still.
  vec2 near = max(1.0 - abs(miss) / scale, 0.0);
  float share = min(uShare * 1.6 * near.x * near.y / (scale.x * scale.y), 1.0);
  float doubt = max(max(2.0 * uShare - 1.0, 0.45 * (1.0 - centre.a)), any(notEqual(uv, clamp(uv, 0.0, 1.0))) ? 1.0 : 0.0);
  imageStore(uResult, thisPixel(), vec4(mix(mix(kept, centre.rgb, share), between, doubt), line));
}
