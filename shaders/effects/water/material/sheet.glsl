// A sheet of water in the air, such as a waterfall's curtain or a splash's crown. It starts as glass, and as it takes in air it
// whitens and tears along streaks that travel with it.
#include "effects/water/material/optics.glsl"

struct WaterSheet {
  vec3 position;
  float thickness;  // In metres.
  vec3 normal;
  float aeration;  // From 0 for clear water to 1 for white.
  vec2 source;     // The point on the ground that this water came from,
  vec2 across;     // the direction of the edge that it left there,
  float along;     // and the time in seconds at which it left. The streaks are fixed to these three.
  float tearing;   // From 0 for a whole sheet to 1 for a few strands.
  float toEdge;    // Metres to its edge, or to that of a hole. It is negative beyond.
  float opacity;
};

// Noise with `perMetre` streaks across the sheet, each of which passes in 1 / `perSecond`: its value, its slope across, and a second value.
// An edge may run in any direction, so there is one noise along X and one along Z.
vec3 sheetStreaks(WaterSheet sheet, float perMetre, float perSecond, float pixelMetres, sampler2D noise) {
  float time = sheet.along * perSecond;
  vec3 alongX = noiseAt(noise, vec2(sheet.source.x * perMetre, time)).xyw;
  vec3 alongZ = noiseAt(noise, vec2(sheet.source.y * perMetre, time + 11.0)).xyw;
  return (alongX * abs(sheet.across.x) + alongZ * abs(sheet.across.y)) * saturate(1.6 - 1.3 * perMetre * pixelMetres);
}

// The light on white water, which scatters the sun through itself. `sun` is 1 in the sun and 0 in shadow.
vec3 lightOnWhiteWater(Lighting lighting, vec3 position, vec3 normal, float sun) {
  const float kSunFromBehind = 0.75;
  const float kSunFromFront = 1.05;
  const float kSunInShadow = 0.5;
  float facing = mix(kSunFromBehind, kSunFromFront, ramp(-0.4, 0.4, dot(normal, lighting.sunDirection)));
  return daylight(lighting, mix(kSunInShadow, facing, sun)) + lampLight(lighting, position, vec3(0.0, 1.0, 0.0));
}

// Gives premultiplied linear light, before haze. `pixelMetres` is how much of the sheet a pixel covers.
vec4 shadeWaterSheet(WaterParams water, Lighting lighting, WaterSheet sheet, vec3 toEye, float sun, float pixelMetres, sampler2D noise) {
  sheet.aeration = saturate(sheet.aeration * water.aeration);

  // 1. Ropes, streaks and threads, and the flecks that they break into.
  vec3 ropes = sheetStreaks(sheet, 4.5, 1.5, pixelMetres, noise);
  vec3 streaks = sheetStreaks(sheet, 13.0, 4.5, pixelMetres, noise);
  vec3 threads = sheetStreaks(sheet, 36.0, 12.0, pixelMetres, noise);
  vec3 flecks = sheetStreaks(sheet, 60.0, 70.0, pixelMetres, noise) * square(sheet.aeration);
  float pattern = 0.5 * ropes.x + 0.7 * streaks.x + 0.5 * threads.x + 0.3 * flecks.x;
  float soft = 0.05 + min(7.0 * pixelMetres, 0.35);

  // 2. Holes open where the pattern is low, and edges fray along it.
  const float kFrayMetres = 0.07;
  float body = 0.6 * pattern + 0.4 * streaks.z + 0.3 * threads.z;
  float cover = ramp(-soft, soft, min(body + 0.95 - 1.35 * sheet.tearing, body * (0.4 + 1.2 * sheet.aeration) + sheet.toEdge / kFrayMetres - 0.25));

  // 3. The clear water: its own colour, the sky's reflection, and the sun's.
  const float kRippling = 0.16;
  const float kMetresToTint = 0.02;
  const float kHighlightPower = 90.0;
  vec3 sideways = vec3(sheet.across.x, 0.0, sheet.across.y);
  vec3 normal = sheet.normal * (dot(sheet.normal, toEye) < 0.0 ? -1.0 : 1.0);
  normal = normalize(normal + sideways * kRippling * (ropes.y + streaks.y + 0.5 * threads.y) + vec3(0.0, 0.3 * streaks.z + 0.3 * threads.z, 0.0));
  vec3 whiteLight = lightOnWhiteWater(lighting, sheet.position, normal, sun);
  float dense = sheet.thickness / (sheet.thickness + kMetresToTint);
  vec3 tint = mix(water.deepColor, water.shallowColor, saturate(0.3 - 0.24 * dense + 0.25 * ropes.z + 0.3 * sheet.aeration));
  float alpha = mix(0.3, 0.8, dense);
  vec4 color = vec4(tint * whiteLight, 1.0) * alpha;
  vec3 ray = reflect(-toEye, normal);
  float mirrored = saturate(water.reflection * (0.06 + 0.7 * square(1.0 - saturate(dot(normal, toEye))) * (1.0 - saturate(dot(normal, toEye)))));
  color = mix(color, vec4(skyColor(lighting, vec3(ray.x, abs(ray.y), ray.z)), 1.0), mirrored);

  // 4. White water spreads from the pattern's ridges and from every edge: first a milky tone, and then a white that is full only in its heart.
  const float kRimMetres = 0.09;
  float froth = pattern + 0.8 * sheet.aeration - 0.72 + 0.42 * ramp(kRimMetres, 0.0, sheet.toEdge) * saturate(0.3 + 2.0 * sheet.aeration);
  vec3 milky = mix(water.shallowColor, water.foamColor, 0.45) * whiteLight * 0.8;
  color = mix(color, vec4(milky, 1.0), 0.5 * ramp(-0.28 - soft, -0.2 + soft, froth));
  color = mix(color, vec4(water.foamColor * whiteLight, 1.0), ramp(0.08 - soft, 0.12 + soft, froth) * mix(0.6, 0.95, ramp(0.1, 0.7, froth + 0.4 * threads.z)));
  color.rgb += lighting.sunColor * (sun * water.glints * pow(saturate(dot(ray, lighting.sunDirection)), kHighlightPower));
  return color * (cover * sheet.opacity);
}
