// The surface from the air: the bed through the water, then reflection and glints, then foam over all.
#pragma option REFRACTION 1 0
#include "water/debug.glsl"
#include "water/foam.glsl"
#include "water/optics.glsl"

layout(location = 0) out vec4 oColor;
layout(location = 1) out float oFoam;

// Moves the lookup along the slope, but never onto something that is out of the water.
vec3 refractedColor(vec2 uv, Patch here, vec3 ray, float distance, float behind, vec3 lighting) {
#if REFRACTION
  vec2 slope = here.windSlope * water.refractionStrength + here.disturbance.slope * water.interactRefraction;
  vec2 bent = bentUv(uv, here.position, vec3(slope.x, 0.0, slope.y) * 0.5 * min(behind, 2.0));
  float bentDistance = linearDepth(sceneDepthAt(bent));
  vec3 bed = view.eye + viewRay(bent) * bentDistance;
  bool submerged = bed.y < min(here.position.y, body.level) && bentDistance > distance;
  if (!submerged) bed = here.position + ray * behind;
  vec3 color = sceneColorAt(submerged || !water.refractionGuard ? bent : uv);
#else
  vec3 bed = here.position + ray * behind;
  vec3 color = sceneColorAt(uv);
#endif
#if !LOW
  color *= causticGain(bed, here.footprint);
#endif
  // Real rays bend down as they enter, so the path grows only slowly towards grazing angles.
  float path = max(here.position.y - bed.y, 0.0) + 0.12 * length(bed - here.position);
  return mix(water.deepColor * lighting, throughWater(color, path, lighting), water.refractionBlend);
}

// A soft sheen, and sparks where one of the tiny facets of ruffled water faces exactly the right way.
float glint(Patch here) {
  vec3 halfway = normalize(here.toEye + light.sunDirection + vec3(0.0, 1e-4, 0.0));
  vec3 miss = here.normal - halfway;
  float sheen = 0.4 * exp(-dot(miss, miss) / 0.012);
  float resolved = 1.0 / (1.0 + square(here.footprint / 0.12));
  float ruffle = min(7.0 * wind.ripples + length(here.disturbance.slope), 0.11);
  miss.xz += noiseAt(here.position.xz * 3.7 + wind.seconds * vec2(0.3, -0.2)).yz * ruffle * resolved;
  float spread = 3e-4 / (resolved * resolved + 0.03);
  float spark = 0.015 / spread * exp(-square(dot(miss, miss) / spread));
  return (spark + sheen) * fresnelSchlick(0.06, dot(halfway, here.toEye));
}

void main() {
  float distance = texelFetch(uDistance, ivec2(gl_FragCoord.xy), 0).x;
  if (distance <= 0.0) discard;
  vec2 uv = gl_FragCoord.xy / view.size;
  vec3 ray = viewRay(uv);
  float behind = linearDepth(sceneDepthAt(uv)) - distance;
#if LOW
  behind = behind < -0.3 ? 2.0 : behind;  // The half-size depth holds a neighbour that stands in front.
#endif
  behind = clamp(behind, 0.0, 1000.0);
  Patch here = patchAt(ray, distance);

  float sun = sunShadow(here.position, vec3(0.0));
  vec3 lamps = lampLight(here.position, here.normal);
  // Faces that tilt to the sun let more of it in, which shows the waves' shapes even from straight above.
  float facing = max(1.0 + 2.2 * dot(here.normal.xz, light.sunDirection.xz), 0.2);
  vec3 lighting = daylight(sun * facing) + lamps;
  vec3 color = refractedColor(uv, here, ray, distance, behind, lighting);
  // Light shines through crests, and troughs are darker.
  float crest = here.disturbance.height / (abs(here.disturbance.height) + 0.035);
  color = mix(color, water.shallowColor * water.shallowColor * 0.7 * lighting, 0.5 * max(crest, 0.0)) * (1.0 + 0.35 * min(crest, 0.0));

  vec3 bounced = reflect(-here.toEye, here.normal);
  vec3 reflected = skyColor(vec3(bounced.x, abs(bounced.y), bounced.z));
#if !LOW
  // An image stays attached to what stands in the water, since it moves only as far as that is away.
  float clearance = min(0.35 * behind, 1.5) * (0.15 + 0.85 * here.surroundings.distance / waterlines.reach);
  reflected = mirrorColor(uv, here, true, clearance, reflected);
#endif
  reflected *= mix(vec3(1.0), water.shallowColor, 0.8 * saturate(4.0 * here.toEye.y));
  float reflectance = fresnelReflectance(max(dot(here.normal, here.toEye), 0.5 * here.toEye.y), kWaterIndex);
  float mirrorShare = water.reflection * mix(0.4, 1.0, ramp(0.0, 0.15, behind));
  color = mix(color, reflected, saturate(reflectance * mirrorShare));
  // A painter's touch: the back of a ripple catches more pale sky than Fresnel gives it, so that rings read from afar.
  float away = -dot(here.normal.xz, here.toEye.xz - 0.5 * light.sunDirection.xz * here.toEye.y * here.toEye.y);
  color = mix(color, mix(light.horizon, light.zenith, 0.25) * water.shallowColor, saturate(0.42 * ramp(0.015, 0.16, away) * mirrorShare));
  color += light.sunColor * sun * water.glints * glint(here);

  oFoam = foamAt(here, distance, behind);
  color = mix(color, water.foamColor * (daylight(1.35 * sun) + lamps), oFoam);
  oColor = vec4(applyHaze(color, ray * distance), 0.5);  // Alpha is how still it is: see render::Temporal.
#if DEBUG
  oColor.rgb = debugColor(here, behind, oFoam);
#endif
}
