// The view from under water: fog, caustics, and the surface with Snell's window and total reflection round it.
#include "water/debug.glsl"
#include "water/foam.glsl"
#include "water/optics.glsl"

layout(location = 0) out vec4 oColor;
layout(location = 1) out float oFoam;

const float kSeeing = 0.13;  // Eyes and cameras adapt, so under water a metre dims as this much does from above.

// The water's own glow in a direction: brightest up towards the sun.
vec3 glowTowards(vec3 direction) {
  float sunward = 0.5 + 0.5 * dot(direction, -refract(-light.sunDirection, vec3(0.0, 1.0, 0.0), 1.0 / kWaterIndex));
  return daylight(1.0) * (0.7 + 1.2 * square(sunward) + 0.35 * direction.y);
}

// The world above, squeezed into the window: from the picture where that holds it, and else from the sky.
vec3 airColor(vec3 position, vec3 direction) {
  vec2 uv = uvOf(position + direction * 4.0);
  vec2 inset = min(uv, 1.0 - uv);
  uv = clamp(uv, 0.0, 0.9999);
  bool inAir = worldFromDepth(uv, sceneDepthAt(uv)).y > body.level && dot(direction, view.forward) > 0.0;
  float sunward = dot(direction, light.sunDirection);
  vec3 sky = skyColor(direction) + light.sunColor * water.glints * exp(60.0 * (sunward - 1.0));
  return mix(sky, sceneColorAt(uv), inAir ? ramp(0.0, 0.15, min(inset.x, inset.y)) : 0.0);
}

void main() {
  vec2 uv = gl_FragCoord.xy / view.size;
  vec3 ray = viewRay(uv);
  float signedDistance = texelFetch(uDistance, ivec2(gl_FragCoord.xy), 0).x;
  float sceneDistance = min(linearDepth(sceneDepthAt(uv)), 5000.0);
  if (!startsUnderWater(ray, signedDistance, sceneDistance)) discard;
  bool meetsSurface = signedDistance < 0.0;
  float distance = meetsSurface ? -signedDistance : sceneDistance;
  Patch here = patchAt(ray, distance);

  vec3 solid = sceneColorAt(uv);
#if !LOW
  solid *= causticGain(here.position, distance / view.focalPixels);
#endif
  float depth = max(body.level - here.position.y, 0.0);
  solid = throughWater(solid, 0.25 * depth, daylight(1.0));

  vec3 bounced = reflect(-here.toEye, -here.normal);
  vec3 murk = water.deepColor * glowTowards(bounced);
  vec3 reflected = throughWater(mirrorColor(uv, here, false, 1.5, murk), 0.25 * water.clarity, glowTowards(bounced));
  // Facets that turn towards the eye are nearer to letting the sky in.
  float turned = -dot(here.normal.xz, here.toEye.xz);
  reflected += water.shallowColor * light.skyAmbient * 0.4 * water.reflection * square(0.5 + 0.5 * turned / (abs(turned) + 0.035));
  float reflectance = fresnelReflectance(-dot(here.normal, here.toEye), 1.0 / kWaterIndex);
  vec3 passed = refract(-here.toEye, -here.normal, kWaterIndex);
  vec3 surface = mix(airColor(here.position, normalize(passed + vec3(0.0, 1e-3, 0.0))), reflected, reflectance);
  float behind = max(sceneDistance - distance, 0.0);
  oFoam = meetsSurface ? foamAt(here, distance, 1000.0) : 0.0;
  surface = mix(surface, water.foamColor * daylight(0.5) * 0.7, 0.7 * oFoam);

  vec3 color = throughWater(meetsSurface ? surface : solid, kSeeing * distance * length(ray), glowTowards(-here.toEye));
  oColor = vec4(color, 1.0);
#if DEBUG
  oColor.rgb = meetsSurface ? debugColor(here, behind, oFoam) : color;
#endif
}
