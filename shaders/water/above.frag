// The surface from the air: the bed through the water, then reflection and glints, then foam over all.
#include "water/debug.glsl"
#include "water/foam.glsl"
#include "water/optics.glsl"

layout(location = 0) out vec4 oColor;
layout(location = 1) out float oFoam;

// Moves the lookup along the slope, but never onto something that is out of the water.
vec3 refractedColor(vec2 uv, Patch here, vec3 ray, float distance, float behind, vec3 lighting) {
  vec2 slope = here.windSlope * water.refractionStrength + here.disturbance.slope * water.interactRefraction;
  vec2 bent = bentUv(uv, here.position, vec3(slope.x, 0.0, slope.y) * 0.5 * min(behind, 2.0));
  float bentDistance = linearDepth(sceneDepthAt(bent));
  vec3 bed = view.eye + viewRay(bent) * bentDistance;
  bool submerged = bed.y < min(here.position.y, body.level) && bentDistance > distance;
  if (!submerged) bed = here.position + ray * behind;
  vec3 color = sceneColorAt(submerged || !water.refractionGuard ? bent : uv);
#if !LOW
  color *= causticGain(bed, here.footprint);
#endif
  // Real rays bend down as they enter, so the path grows only slowly towards grazing angles.
  float path = max(here.position.y - bed.y, 0.0) + 0.12 * length(bed - here.position);
  return mix(water.deepColor * lighting, throughWater(color, path, lighting), water.refractionBlend);
}

// A soft sheen, and sparks where a facet faces exactly the right way.
float glint(Patch here) {
  vec3 halfway = normalize(here.toEye + light.sunDirection + vec3(0.0, 1e-4, 0.0));
  vec3 miss = here.normal - halfway;
  float angleSquared = dot(miss, miss);
  float spread = 3e-4 + square(0.12 * min(here.footprint, 0.6));
  float spark = 40.0 * 3e-4 / spread * exp(-square(angleSquared / spread));
  return (spark + 0.5 * exp(-angleSquared / 0.012)) * fresnelSchlick(0.06, dot(halfway, here.toEye));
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
  vec3 color = refractedColor(uv, here, ray, distance, behind, daylight(sun * facing) + lamps);

  vec3 bounced = reflect(-here.toEye, here.normal);
  vec3 reflected = skyColor(vec3(bounced.x, abs(bounced.y), bounced.z));
#if !LOW
  // An image stays attached to what stands in the water, since it moves only as far as that is away.
  float clearance = min(0.35 * behind, 1.5) * (0.15 + 0.85 * here.surroundings.distance / waterlines.reach);
  reflected = mirrorColor(uv, here, clearance, reflected);
#endif
  float reflectance = fresnelReflectance(max(dot(here.normal, here.toEye), 0.5 * here.toEye.y), kWaterIndex);
  color = mix(color, reflected, saturate(reflectance * water.reflection * ramp(0.0, 0.15, behind)));
  color += light.sunColor * sun * water.glints * glint(here);

  oFoam = foamAt(here, distance, behind);
  color = mix(color, water.foamColor * (daylight(sun) + lamps), oFoam);
  oColor = vec4(applyHaze(color, ray * distance), 1.0);
#if DEBUG
  oColor.rgb = debugColor(here, behind, oFoam);
#endif
}
