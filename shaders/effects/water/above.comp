// The surface from the air: the bed through the water, then reflection and glints, then foam over all.
#pragma option REFRACTION 1 0
#include "common/tiles.glsl"
#include "effects/water/debug.glsl"
#include "effects/water/foam.glsl"
#include "effects/water/optics.glsl"

// Moves the lookup along the slope, but never onto something that is out of the water.
vec3 refractedColor(vec2 uv, Patch here, vec3 ray, float distance, float behind, float sun, vec3 lighting) {
  vec3 bed = here.position + ray * behind;
  if (REFRACTION == 1) {
    vec2 slope = here.windSlope * water.refractionStrength + here.disturbance.slope * water.interactRefraction;
    vec3 wobble = vec3(slope.x, 0.0, slope.y) * (0.6 + 0.5 * min(behind, 2.0));
    // By Snell's law a level surface makes the bed look shallower, and so breaks whatever slants through it.
    float cosine = abs(here.toEye.y);
    float rise = 1.0 - cosine * inversesqrt(square(kWaterIndex) - 1.0 + square(cosine));
    wobble.y = -0.8 * rise * min(water.refractionStrength, 1.0);
    vec2 bent = bentUv(uv, here.position, wobble * saturate(14.0 * behind * cosine), 1.0);
    float bentDistance = linearDepth(sceneDepthAt(bent));
    vec3 bentBed = view.eye + viewRay(bent) * bentDistance;
    bool submerged = bentBed.y < min(here.position.y, body.level) && bentDistance > distance;
    bed = submerged ? bentBed : bed;
    uv = submerged || !water.refractionGuard ? bent : uv;
  }
  vec3 color = sceneColorAt(uv);
  if (LOW == 0) color *= causticGain(bed, here, sun);
  // Real rays bend down as they enter, so the path grows only slowly towards grazing angles.
  float path = max(here.position.y - bed.y, 0.0) + 0.12 * length(bed - here.position);
  return mix(water.deepColor * lighting, throughWater(color, path, lighting), water.refractionBlend);
}

// A soft sheen, and sparks where one of the tiny facets of ruffled water faces exactly the right way.
float glint(Patch here) {
  vec3 halfway = normalize(here.toEye + light.sunDirection + vec3(0.0, 1e-4, 0.0));
  vec3 miss = here.normal - halfway;
  float shine = 0.3 / square(1.0 + dot(miss, miss) / 0.008);
  if (LOW == 0) {
    float sharp = resolved(here, 0.12);
    float ruffle = min(7.0 * wind.ripples + length(here.disturbance.slope), 0.11);
    miss.xz += noiseAt(here.position.xz * 3.7 + wind.seconds * vec2(0.3, -0.2)).yz * ruffle * sharp;
    float spread = 3e-4 / (sharp * sharp + 0.03);
    shine += 0.015 / spread * square(saturate(1.0 - 0.6 * dot(miss, miss) / spread));
  }
  return shine * fresnelSchlick(0.06, dot(halfway, here.toEye));
}

// Each lamp's light on the water, and the streak that it draws towards the eye.
void addLamps(Patch here, vec3 bounced, out vec3 matte, out vec3 streaks) {
  matte = streaks = vec3(0.0);
  vec2 sideways = vec2(bounced.z, -bounced.x);
  for (int i = 0; i < kMaxLamps; ++i) {
    vec3 toLamp = light.lampPosition[i].xyz - here.position;
    float inverseSquare = 1.0 / (dot(toLamp, toLamp) + 0.6);
    float aside = square(dot(toLamp.xz, sideways)) * inverseSquare;
    float off = 1.0 - dot(toLamp, bounced) * inversesqrt(dot(toLamp, toLamp) + 1e-4);
    matte += light.lampColor[i].rgb * (0.4 * inverseSquare);
    streaks += light.lampColor[i].rgb / square(1.0 + 1100.0 * aside + 45.0 * off);
  }
}

void shade(ivec2 pixel) {
  vec2 uv = (vec2(pixel) + 0.5) / view.size;
  float distance = texelFetch(uDistance, pixel, 0).x;
  vec3 ray = viewRay(uv);
  float behind = linearDepth(sceneDepthAt(uv)) - distance;
  if (LOW == 1) behind = behind < -0.3 ? 2.0 : behind;  // The half-size depth holds a neighbour that stands in front.
  behind = clamp(behind, 0.0, 1000.0);
  Patch here = patchAt(ray, distance);
  vec3 bounced = reflect(-here.toEye, here.normal);
  bounced.y = abs(bounced.y);

  float sun = quickSunShadow(here.position, vec3(0.0));
  vec3 lamps, streaks;
  addLamps(here, bounced, lamps, streaks);
  // Light that the water scatters has come from all round, so a shadow on it is pale.
  vec3 lighting = daylight(0.5 + 0.5 * sun) + lamps;
  vec3 color = refractedColor(uv, here, ray, distance, behind, sun, lighting);

  vec3 reflected = skyColor(bounced);
  if (LOW == 0) {
    // An image stays attached to what stands in the water, since it moves only as far as that is away.
    float clearance = min(0.35 * behind, 1.5) * (0.15 + 0.85 * saturate(here.surroundings.toObject / waterlines.reach));
    reflected = mirrorColor(uv, here, true, clearance, reflected);
  }
  float reflectance = fresnelReflectance(max(dot(here.normal, here.toEye), 0.6 * here.toEye.y), kWaterIndex);
  float mirrorShare = water.reflection * saturate(0.3 + 3.0 * behind);
  // A painter's touches: a stronger mirror, most of all towards the sun, and ripples with a pale back and a dark face.
  reflected *= mix(vec3(1.0), water.shallowColor * vec3(1.3, 1.0, 1.45), 0.6 * saturate(3.0 * here.toEye.y - 0.3));
  float boost = 2.0 + 2.0 * light.night + 4.0 * square(square(saturate(dot(bounced, light.sunDirection))));
  color = mix(color, reflected, saturate(boost * reflectance / (1.0 + (boost - 1.0) * reflectance) * mirrorShare));
  vec2 painted = here.ringSlope + (0.2 + 9.0 * wind.ripples) * here.windSlope;
  float away = dot(painted, here.toEye.xz - 0.6 * light.sunDirection.xz * square(here.toEye.y));
  away *= mirrorShare * inversesqrt(away * away + 0.002);
  vec3 pale = mix(light.horizon, light.zenith, 0.25) * mix(water.shallowColor, vec3(1.0), 0.4);
  color = mix(color * (1.0 + 0.3 * clamp(away, -1.0, 0.0)), pale, 0.34 * square(saturate(away)));
  color += water.glints * (light.sunColor * sun * glint(here) + streaks * 0.2 * light.night);

  float foam = foamAt(here, distance, behind);
  color = mix(color, water.foamColor * (daylight(0.35 + 1.05 * sun) + lamps), foam);
  color = applyHaze(color, ray * distance);
  if (DEBUG == 1) color = debugColor(here, behind, foam);
  imageStore(uColor, pixel, vec4(color, foam));
}
