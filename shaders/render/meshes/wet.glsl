// How an object looks where water has wetted it.
#include "common/lighting.glsl"

// `wet` is the object's wetness, and the metres by which the point lies under its wet mark. `noise` roughens that mark.
float wetShare(vec2 wet, float noise) {
  const float kMarkMetres = 0.03;
  return ramp(0.0, 0.7, wet.x) * ramp(-kMarkMetres, kMarkMetres, wet.y + kMarkMetres * noise);
}

// Light bounces round inside a film of water, so the colour under it is darker and deeper.
vec3 wetAlbedo(vec3 albedo, float share) { return albedo * mix(vec3(1.0), 0.36 + 0.32 * albedo, share); }

// What the film reflects: the sky at its edges and on top, and a small highlight.
vec3 wetGloss(Lighting lighting, vec3 normal, vec3 toEye, float sun) {
  const float kSky = 0.5;
  const float kHighlight = 0.5;
  vec3 ray = reflect(-toEye, normal);
  float sheen = fresnelSchlick(0.02, dot(normal, toEye)) * ramp(-0.4, 0.2, ray.y) + 0.2 * ramp(0.9, 0.93, ray.y);
  float highlight = ramp(0.95, 0.975, dot(ray, lighting.sunDirection));
  return kSky * sheen * mix(lighting.horizon, lighting.zenith, 0.3) + lighting.sunColor * (kHighlight * sun * highlight);
}
