// The view from under water: glow, shafts, caustics, and the surface with Snell's window and total reflection round it.
#include "common/tiles.glsl"
#include "effects/water/debug.glsl"
#include "effects/water/foam.glsl"
#include "effects/water/optics.glsl"

const float kSeeing = 0.2;  // Eyes and cameras adapt, so under water a metre dims as this much does from above.

// The water's own glow in a direction: deep below, and pale up towards the sun.
vec3 glowTowards(vec3 direction) {
  float sunward = square(0.5 - 0.5 * dot(direction, sunUnderWater()));
  vec3 pale = sqrt(water.deepColor * water.shallowColor) * water.shallowColor;
  return (daylight(0.7) + 0.5 * light.skyAmbient) * mix(water.deepColor * vec3(0.4, 0.5, 0.8), 1.3 * pale, saturate(0.8 * direction.y + 0.45 * sunward));
}

// How much light the ripples gather into the first metres of a ray. Noise that is laid on along the sun makes shafts.
float shafts(vec3 direction, float metres) {
  vec3 down = sunUnderWater();
  float sum = 0.0;
  for (int i = 0; i < 3; ++i) {
    float along = 1.0 + 0.9 * float(i);
    vec3 point = view.eye + direction * along;
    float depth = max(body.level - point.y, 0.0);
    vec4 noise = noiseAt((point.xz + down.xz * depth / down.y) * 2.6 + wind.seconds * vec2(0.16, 0.1));
    sum += square(saturate(0.1 + 1.6 * noise.x + 0.8 * noise.w)) * saturate(metres - along + 0.3) * saturate(4.0 * depth) / (1.0 + 0.6 * depth);
  }
  return sum * water.caustics * wind.ripples / (wind.ripples + 0.006);
}

// The world above, squeezed into the window: from the picture where that holds it, and else from the sky.
vec3 airColor(vec3 position, vec3 direction) {
  vec2 uv = uvOf(position + direction * 4.0);
  vec2 inset = min(uv, 1.0 - uv);
  uv = clamp(uv, 0.0, 0.9999);
  bool inAir = worldFromDepth(uv, sceneDepthAt(uv)).y > body.level && dot(direction, view.forward) > 0.0;
  vec3 halo = light.sunColor * water.glints / square(1.0 + 40.0 * (1.0 - dot(direction, light.sunDirection)));
  vec3 air = mix(skyColor(direction), sceneColorAt(uv), inAir ? ramp(0.0, 0.15, min(inset.x, inset.y)) : 0.0);
  // Light from near the horizon comes in at the window's rim, where it fades into the water's own colour.
  return mix(air, vec3(air.b), 0.25) * mix(1.3 * water.shallowColor * water.shallowColor, vec3(2.0), ramp(0.1, 0.7, direction.y)) + 2.0 * halo;
}

void shade(ivec2 pixel) {
  vec2 uv = (vec2(pixel) + 0.5) / view.size;
  vec3 ray = viewRay(uv);
  float signedDistance = texelFetch(uDistance, pixel, 0).x;
  float sceneDistance = min(linearDepth(sceneDepthAt(uv)), 5000.0);
  bool meetsSurface = signedDistance < 0.0;
  float distance = meetsSurface ? -signedDistance : sceneDistance;
  Patch here = patchAt(ray, distance);

  // From below, the least ripple shows.
  vec2 fine = ripplesAt(uRippleSlopes, here.position.zx * 2.7, here) * kSlopeSpan * wind.ripples * resolved(here, 0.05);
  here.normal = normalFromSlope(2.0 * here.windSlope + 1.5 * fine + here.disturbance.slope * water.interactNormalStrength);

  vec3 paint = sceneColorAt(uv);
  vec3 solid = paint * 1.7 + 0.25 * water.deepColor * daylight(1.0);
  if (LOW == 0) {
    solid *= square(causticGain(here.position, here, 0.08 + 0.22 * quickSunShadow(here.position, vec3(0.0))));
  }
  solid *= tintThrough(0.12 + 0.1 * max(body.level - here.position.y, 0.0)) / (0.85 + 0.45 * solid.g);

  vec3 bounced = reflect(-here.toEye, -here.normal);
  vec3 glow = glowTowards(-here.toEye);
  vec3 deep = glowTowards(bounced * vec3(1.0, 0.2, 1.0));
  vec3 reflected = mix(deep, mirrorColor(uv, here, false, 2.0, deep) * tintThrough(0.7) * 1.7, 0.22);
  // Facets that turn towards the eye are nearer to letting the sky in.
  float turned = -dot(here.normal.xz, here.toEye.xz);
  turned = 0.5 + 0.5 * turned * inversesqrt(turned * turned + 0.003);
  reflected += sqrt(water.shallowColor) * water.shallowColor * daylight(1.0) * 0.42 * water.reflection * (0.06 + turned * turned) * ramp(-0.05, 0.3, -here.toEye.y);
  float reflectance = fresnelReflectance(-dot(here.normal, here.toEye), 1.0 / kWaterIndex);
  vec3 passed = refract(-here.toEye, -here.normal, kWaterIndex);
  vec3 surface = mix(airColor(here.position, normalize(passed + vec3(0.0, 1e-3, 0.0))), reflected, reflectance);
  float foam = meetsSurface ? foamAt(here, distance, 1000.0) : 0.0;
  surface = mix(surface, water.foamColor * daylight(1.0), 0.6 * foam);

  float metres = distance * length(ray);
  vec3 color = (meetsSurface ? surface : solid) * tintThrough((meetsSurface ? 1.0 : 0.5) * kSeeing * metres);
  color = mix(glow, color, exp(-2.2 * kSeeing * metres / water.clarity));
  if (LOW == 0) {
    color += light.sunColor * water.shallowColor * water.shallowColor * (0.5 / (water.clarity + 0.5)) * shafts(-here.toEye, metres);
  }
  // Red paint shows through the glow, as a painter would have it.
  if (!meetsSurface) color = mix(color, paint * vec3(0.8, 1.6, 2.5), 0.6 * ramp(0.4, 0.15, paint.g / (paint.r + 1e-3)) * exp(-0.06 * metres));
  if (DEBUG == 1) color = meetsSurface ? debugColor(here, max(sceneDistance - distance, 0.0), foam) : color;
  imageStore(uColor, pixel, vec4(color, startsUnderWater(ray, signedDistance, sceneDistance) ? foam : -1.0));
}
