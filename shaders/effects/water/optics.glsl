// What light does in the water, and the pictures that the surface looks things up in.
#include "common/light.glsl"
#include "common/shadow.glsl"
#include "effects/water/fresnel.glsl"
#include "effects/water/patch.glsl"

uniform sampler2D uDistance;  // See effects/water/mesh.frag.
uniform sampler2D uSceneColor;
uniform sampler2D uSceneDepth;
uniform sampler2D uMirror;
uniform sampler2D uRippleBends;
uniform sampler2D uRippleTwists;
uniform bool uMirrored;

const float kMostBend = 1.0 / 16.0;  // Of the picture's height.

float sceneDepthAt(vec2 uv) { return texelFetch(uSceneDepth, ivec2(uv * view.size) >> LOW, 0).x; }
vec3 sceneColorAt(vec2 uv) { return texelFetch(uSceneColor, ivec2(uv * view.size), 0).rgb; }

vec2 uvOf(vec3 world) {
  vec4 clip = view.clipFromWorld * vec4(world, 1.0);
  return clip.xy / max(clip.w, 1e-4) * 0.5 + 0.5;
}

// Where the picture shows a point of the surface that has moved by `shift`, within what was kept for the water.
vec2 bentUv(vec2 uv, vec3 position, vec3 shift, float share) {
  vec2 pixels = (uvOf(position + shift) - uv) * view.size;
  pixels /= 1.0 + length(pixels) / (share * kMostBend * view.size.y);
  // The shift dies away towards the edge that it points at, beyond which there is no picture.
  vec2 room = mix(uv, 1.0 - uv, step(0.0, pixels)) * view.size;
  pixels *= min(room / (2.0 * share * kMostBend * view.size.y), 1.0);
  return clamp(uv * view.size + pixels, vec2(0.5), view.size - 0.5) / view.size;
}

// Whether a pixel's ray starts under water. Near the surface the mesh alone decides, which keeps the waterline sharp:
// a ray that never meets the mesh starts on the side where it ends.
bool startsUnderWater(vec3 ray, float surfaceDistance, float sceneDistance) {
  vec3 start = view.eye + ray * view.nearPlane;
  float clearance = start.y - surfaceHeight(start.xz);
  bool endsUnder = view.eye.y + ray.y * sceneDistance < body.level;
  return surfaceDistance != 0.0 ? surfaceDistance < 0.0 : abs(clearance) > 0.05 ? clearance < 0.0 : endsUnder;
}

// The light that falls on level water.
vec3 daylight(float sun) { return light.skyAmbient + light.sunColor * sun * (0.3 + 0.7 * max(light.sunDirection.y, 0.0)); }

vec3 sunUnderWater() { return refract(-light.sunDirection, vec3(0.0, 1.0, 0.0), 1.0 / kWaterIndex); }

// What is left of each colour after `metres` of water. It follows exp(-x) closely enough, and costs far less.
vec3 tintThrough(float metres) {
  vec3 loss = (1.0 / max(water.shallowColor, 1e-3) - 1.0) * (3.0 * metres / water.clarity);
  return 1.0 / (1.0 + loss * (0.7 + 0.3 * loss));
}

// `color` as seen through `metres` of water that `lighting` falls on.
vec3 throughWater(vec3 color, float metres, vec3 lighting) {
  float clear = exp(-3.0 * metres / water.clarity);
  vec3 tint = tintThrough(metres);
  // The water's own glow is pale where there is little of it.
  vec3 glow = mix(water.deepColor * 0.85, 1.25 * water.shallowColor * tint, clear * sqrt(clear));
  return mix(glow * lighting, color * tint, clear);
}

// The mirrored scene, or else `fallback`. The image of something `reach` metres away moves as the normal tilts.
vec3 mirrorColor(vec2 uv, Patch here, bool fromAbove, float reach, vec3 fallback) {
  float along = dot(here.normal.xz, here.toEye.xz);
  vec3 shift = vec3(0.5 * here.normal.x, -1.4 * along, 0.5 * here.normal.z) * reach;
  // The mirror shows the side of the calm level that the eye is on, which in a wave may not be this one.
  bool fits = uMirrored && (view.eye.y >= body.level) == fromAbove;
  return fits ? textureLod(uMirror, bentUv(uv, here.position, shift, 0.5), 0.0).rgb : fallback;
}

// What the waves multiply the light on a submerged point by. A patch of sunlight shrinks on its way down by the
// determinant of the map from surface to bed, which follows from the surface's curvature where the light came in.
float causticGain(vec3 point, Patch here, float sun) {
  float depth = max(body.level - point.y, 0.0);
  vec3 down = sunUnderWater();
  vec2 entry = point.xz - down.xz * depth / max(-down.y, 0.5);
  float span = 1.5 * area.texel;
  mat2 axes = windAxes();
  vec2 slope = disturbanceAt(entry).slope;
  vec2 downwind = (disturbanceAt(entry + axes[0] * span).slope - slope) * axes / span;
  vec2 crosswind = (disturbanceAt(entry + axes[1] * span).slope - slope) * axes / span;
  vec3 curvature = vec3(downwind.x, crosswind.y, 0.5 * (downwind.y + crosswind.x));
  // Gentle ripples would focus metres below a pond's bed, so they count as steeper than they are.
  float steepness = (0.43 + 0.3 * here.broadNoise.w) * wind.ripples / (wind.ripples + 0.006);
  vec3 ripples = vec3(ripplesAt(uRippleBends, entry, here), ripplesAt(uRippleTwists, entry, here).x);
  curvature = 2.0 * curvature + ripples * kCurvatureSpan * steepness;
  vec3 bend = curvature * (1.0 - 1.0 / kWaterIndex) * 1.7 * depth / (depth + 0.35);
  float shrink = (1.0 + bend.x) * (1.0 + bend.y) - bend.z * bend.z;
  float blur = 0.012 + square(4.0 * here.footprint);  // The sun's width, and the pixel's.
  float gain = inversesqrt((shrink * shrink + blur) / (1.0 + blur));
  sun *= luminance(light.sunColor);
  float sunShare = sun / (sun + luminance(light.skyAmbient) + 1e-4);
  return max(1.0 + 0.36 * water.caustics * sunShare * (gain - 1.0) / (1.0 + 0.3 * depth), 0.0);
}
